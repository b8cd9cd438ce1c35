import { readFile } from 'node:fs/promises'
import { isShownAsPdf } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Handlers } from '../base/calls'
import { excerptOf } from '../evidence/excerpt'
import { linesSelected } from '../evidence/selection'
import { spanOf } from '../evidence/spans'
import type { ImportNeeds } from '../ingest/needs'
import { reread } from '../ingest/reread'
import { copyPath, displayPath, requireCopy } from '../ingest/stored-copies'
import { listDocuments } from '../store/catalogue'
import { memberships } from '../store/collections'
import {
  countAsides,
  getContent,
  getFurniture,
  getLines,
  getOutline,
  getPages,
  getRecognisedLines,
} from '../store/content'
import { listKept } from '../store/departed'
import { requireDocument } from '../store/documents'
import { referenceItems } from '../store/references'
import { firstPaths } from '../store/sources'
import { heldVersions, successorOf } from '../store/successions'
import { locateQuote } from '../text/document/anchors'
import { printedNumbers } from '../text/document/printed-pages'
import { paperOfItem } from './papers'
import { finishDeleting, removeDocument, resolveForRemoval } from './removal'
import { resolveDocument, resolveVersion } from './scope'
import { type StatusNeeds, statusOf } from './status'

export const libraryHandlers = {
  status: statusOf,

  'library.list'({ db, indexer }) {
    const shares = indexer.sharesMade()
    const collections = Map.groupBy(memberships(db), ({ doc }) => doc)
    const paths = firstPaths(db)
    const items = referenceItems(db)
    const versions = heldVersions(db)
    return listDocuments(db).map(
      ({ id, name, addedAt, pageCount, format, encoding, bytes, warnings, picturesWaiting, paper }) => {
        const indexed = picturesWaiting ? 0 : (shares.get(id) ?? 1)
        const item = items.get(id)
        return {
          docId: id,
          doc: name,
          path: paths.get(id) ?? null,
          pageCount,
          state: indexed < 1 ? 'indexing' : 'ready',
          format,
          encoding,
          bytes,
          indexed,
          addedAt,
          collections: collections.get(id)?.map((collection) => collection.name) ?? [],
          warnings,
          paper: item ? paperOfItem(item) : paper,
          versions: versions.get(id) ?? [],
        }
      },
    )
  },

  'library.kept': ({ db }) => listKept(db),

  'library.successors': ({ db }, { docIds }) => Object.fromEntries(docIds.map((id) => [id, successorOf(db, id) ?? id])),

  async 'library.remove'({ db, config, indexer, broadcast }, { doc, purge, more }) {
    const { id, name } = resolveForRemoval(db, doc, purge)
    removeDocument(db, config.home, id, purge)
    broadcast({ type: 'library-changed' })
    if (!more) {
      finishDeleting(db, config.home)
      await indexer.sketch()
    }
    return { docId: id, doc: name, status: 'removed' as const }
  },

  async 'library.finishRemoving'({ db, config, indexer }) {
    finishDeleting(db, config.home)
    await indexer.sketch()
    return null
  },

  async 'library.reread'(needs, { doc, ...options }, caller) {
    await reread(needs, requireDocument(needs.db, resolveDocument(needs.db, doc)), options, caller)
    return null
  },

  async 'library.view'({ db, config }, { docId, withText }) {
    const { name, format, encoding, current, warnings } = requireDocument(db, docId)
    const printed = printedNumbers(getFurniture(db, docId))
    const view = {
      docId,
      doc: name,
      format,
      encoding,
      current,
      warnings,
      pages: getPages(db, docId).map((page) => ({ ...page, printed: printed.get(page.page) })),
      asides: countAsides(db, docId),
      outline: getOutline(db, docId),
      blocks: [],
      lines: [],
      plainText: null,
    }
    if (isShownAsPdf(format) && !withText) return view
    const content = getContent(db, docId)
    if (!encoding || content.lines[0]?.offsets === undefined) return { ...view, ...content }
    const { decodeAs } = await import('../formats/decode')
    return {
      ...view,
      ...content,
      plainText: decodeAs(await readFile(requireCopy(copyPath(config.home, docId))), encoding),
    }
  },

  'library.storedPdf'({ db, config }, { docId }) {
    const { format } = requireDocument(db, docId)
    if (!isShownAsPdf(format)) throw new PinciteError('not_found', notice('document.notPdf'))
    return { path: requireCopy((format === 'pdf' ? copyPath : displayPath)(config.home, docId)) }
  },

  'library.span': ({ db }, { docId, lines: [first, last] }) => spanOf(db, { docId, first, last }),

  'library.select': ({ db }, selected) => spanOf(db, linesSelected(db, resolveVersion(db, selected.doc), selected)),

  'library.recognised': ({ db }, { docId }) => getRecognisedLines(db, docId),

  'library.read': ({ db }, { doc, ...wanted }) => excerptOf(db, resolveDocument(db, doc), wanted),

  'library.locate': ({ db }, { docId, ...anchor }) =>
    locateQuote((first, last) => getLines(db, docId, first, last), anchor),
} satisfies Handlers<ImportNeeds & StatusNeeds>
