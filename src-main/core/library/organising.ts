import { existsSync } from 'node:fs'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Broadcast, Handlers } from '../base/calls'
import { rename } from '../ingest/versions'
import { addToCollection, removeFromCollection, renameCollection } from '../store/collections'
import { type Db, transaction } from '../store/connection'
import { requireDocument } from '../store/documents'
import { sourcePaths, sourcesOf } from '../store/sources'
import { resolveDocument } from './scope'

type Needs = { db: Db; broadcast: Broadcast }

function change({ db, broadcast }: Needs, work: () => void): null {
  transaction(db, work)
  broadcast({ type: 'library-changed' })
  return null
}

export const organisingHandlers = {
  'library.rename': (needs, { doc, name }) =>
    change(needs, () => {
      const { db } = needs
      const record = requireDocument(db, resolveDocument(db, doc))
      const given = name.normalize('NFC')
      rename(db, record, given, given !== sourcesOf(db, record.id)[0]?.name)
    }),

  'library.original'({ db }, { doc }) {
    const path = sourcePaths(db, resolveDocument(db, doc)).find((known) => existsSync(known))
    if (path) return { path }
    throw new PinciteError('file_missing', notice('document.originalGone'))
  },

  'collections.set': (needs, { name, docIds, member }) =>
    change(needs, () => {
      for (const id of docIds) (member ? addToCollection : removeFromCollection)(needs.db, name, id)
    }),

  'collections.rename': (needs, { name, to }) => change(needs, () => renameCollection(needs.db, name, to)),
} satisfies Handlers<Needs>
