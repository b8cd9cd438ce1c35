import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { PinciteError } from '../../contract/errors'
import { packageRoot } from '../config'
import type { Handlers, Services } from '../services'
import { addToCollection, removeFromCollection, renameCollection } from '../store/collections'
import { transaction } from '../store/connection'
import { sourcePaths, sourcesOf } from '../store/sources'
import { readUserFile } from './files'
import { importBytes } from './import'
import { resolveDocument } from './scope'
import { requireDocument } from './spans'
import { rename } from './versions'

const SAMPLES = ['supply-agreement.pdf', '房屋租赁合同.md']

function change({ db, broadcast }: Services, work: () => void): null {
  transaction(db, work)
  broadcast({ type: 'library-changed' })
  return null
}

export const organisingHandlers = {
  async 'library.addSamples'(services, _input, caller) {
    const results = []
    for (const name of SAMPLES) {
      const bytes = await readUserFile(join(packageRoot(), 'resources', 'samples', name))
      results.push(await importBytes(services, { name, bytes }, caller))
    }
    return results
  },

  'library.rename': (services, { doc, name }) =>
    change(services, () => {
      const { db } = services
      const [record, given] = [requireDocument(db, resolveDocument(db, doc)), name.normalize('NFC')]
      rename(db, record, given, given !== sourcesOf(db, record.id)[0]?.name)
    }),

  'library.original'({ db }, { doc }) {
    const path = sourcePaths(db, resolveDocument(db, doc)).find((known) => existsSync(known))
    if (path) return { path }
    throw new PinciteError('file_missing', 'The original is no longer where it was. The library has its own copy.')
  },

  'collections.set': (services, { name, docIds, member }) =>
    change(services, () => {
      for (const id of docIds) (member ? addToCollection : removeFromCollection)(services.db, name, id)
    }),

  'collections.rename': (services, { name, to }) => change(services, () => renameCollection(services.db, name, to)),
} satisfies Partial<Handlers>
