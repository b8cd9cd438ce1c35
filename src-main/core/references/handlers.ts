import { resolve } from 'node:path'
import { failureOfFile } from '../../contract/errors'
import type { Broadcast, Handlers } from '../base/calls'
import { readUserFile } from '../ingest/files'
import { withoutMarkup } from '../library/papers'
import { resolveDocument, resolveScope } from '../library/scope'
import { listDocuments } from '../store/catalogue'
import { type Db, transaction } from '../store/connection'
import { requireDocument } from '../store/documents'
import { deleteReferenceItem, referenceItems, saveReferenceItem } from '../store/references'
import { setSetting } from '../store/settings'
import { bibliographyOf, citeSpans, styleOf } from './cite'
import { corrected, ownItemOf, referenceOfItem } from './items'
import { matchEntries } from './match-entries'
import type { Entry } from './read-entries'

const itemOf = (db: Db, id: string) => referenceItems(db).get(id) ?? ownItemOf(requireDocument(db, id))

const titleOf = ({ item }: Entry) => withoutMarkup(item.title ?? item.DOI ?? '')

async function entriesAt(path: string): Promise<Entry[]> {
  const [{ readEntries }, { decodeText }] = await Promise.all([import('./read-entries'), import('../formats/decode')])
  try {
    return readEntries(decodeText(await readUserFile(resolve(path))).text)
  } catch (error) {
    throw failureOfFile(path, error)
  }
}

export const referenceHandlers = {
  'references.get': ({ db }, { doc }) => referenceOfItem(itemOf(db, resolveDocument(db, doc))),

  'references.set'({ db, broadcast }, { doc, reference }) {
    const id = resolveDocument(db, doc)
    if (reference) saveReferenceItem(db, id, corrected(itemOf(db, id), reference))
    else deleteReferenceItem(db, id)
    broadcast({ type: 'library-changed' })
    return referenceOfItem(itemOf(db, id))
  },

  async 'references.import'({ db, broadcast }, { path }) {
    const entries = await entriesAt(path)
    const matched = matchEntries(db, entries)
    transaction(db, () => {
      for (const [id, { item }] of matched) saveReferenceItem(db, id, item)
    })
    broadcast({ type: 'library-changed' })
    const used = new Set(matched.values())
    return {
      matched: Array.from(matched, ([docId, entry]) => ({
        docId,
        doc: requireDocument(db, docId).name,
        title: titleOf(entry),
      })),
      unmatched: entries.filter((entry) => !used.has(entry)).map(titleOf),
    }
  },

  'references.style'({ db }, { style }) {
    if (style) setSetting(db, 'citationStyle', style)
    return styleOf(db)
  },

  'references.cite': ({ db }, { spans, ...styled }) => citeSpans(db, spans, styled),

  'references.bibliography'({ db }, { style, docs, collection }) {
    const documents = listDocuments(db, resolveScope(db, { docs, collection }))
    return bibliographyOf(
      db,
      documents.map(({ id, name }) => ({ docId: id, doc: name })),
      style,
    )
  },
} satisfies Handlers<{ db: Db; broadcast: Broadcast }>
