import { readFile } from 'node:fs/promises'
import { isShownAsPdf } from '../../contract/document'
import { PinciteError, toProblem } from '../../contract/errors'
import { locateQuote } from '../document/anchors'
import { toMarkdown } from '../document/markdown'
import type { Handlers } from '../services'
import { listDocuments } from '../store/catalogue'
import { memberships } from '../store/collections'
import { getContent, getLines, getOutline, getPages } from '../store/content'
import { listKept } from '../store/departed'
import { firstPaths } from '../store/sources'
import { successorOf } from '../store/successions'
import { excerptOf } from './excerpt'
import { addPaths, resumeImports } from './queue'
import { finishDeleting, removeDocument, resolveForRemoval } from './removal'
import { reread } from './reread'
import { resolveDocument } from './scope'
import { fileAt, readSource } from './sources'
import { requireDocument, spanOf } from './spans'
import { copyPath, displayPath, requireCopy } from './stored-copies'

export const libraryHandlers = {
  'library.add': (services, { paths, keywordsFirst, ...options }, caller) =>
    // A password is not kept, so a locked file has only this reading.
    addPaths(services, paths, { ...options, mayPutOffOcr: keywordsFirst && !options.password }, caller),

  'library.resume': (services, _input, caller) => resumeImports(services, caller),

  async 'library.index'({ indexer }, _input, caller) {
    await indexer.fill(caller)
    return null
  },

  'library.list'({ db, indexer }) {
    const shares = new Map(indexer.unfinished().map(({ docId, wanted, made }) => [docId, made / wanted]))
    const collections = Map.groupBy(memberships(db), ({ doc }) => doc)
    const paths = firstPaths(db)
    return listDocuments(db).map(
      ({ id, name, addedAt, pageCount, format, encoding, bytes, warnings, picturesWaiting }) => {
        const indexed = picturesWaiting ? 0 : (shares.get(id) ?? 1)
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

  async 'library.reread'(services, { doc, ...options }, caller) {
    await reread(services, requireDocument(services.db, resolveDocument(services.db, doc)), options, caller)
    return null
  },

  async 'library.view'({ db, config }, { docId, withText }) {
    const { name, format, encoding, current, warnings } = requireDocument(db, docId)
    const view = {
      docId,
      doc: name,
      format,
      encoding,
      current,
      warnings,
      pages: getPages(db, docId),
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
    if (!isShownAsPdf(format)) throw new PinciteError('not_found', 'The document is not a PDF.')
    return { path: requireCopy((format === 'pdf' ? copyPath : displayPath)(config.home, docId)) }
  },

  'library.span': ({ db }, { docId, lines: [first, last] }) => spanOf(db, { docId, first, last }),

  'library.read': ({ db }, { doc, ...wanted }) => excerptOf(db, resolveDocument(db, doc), wanted),

  'library.locate': ({ db }, { docId, ...anchor }) =>
    locateQuote((first, last) => getLines(db, docId, first, last), anchor),

  async 'files.parse'(services, { paths, ...options }, caller) {
    for (const path of paths) {
      caller.signal.throwIfAborted()
      try {
        const { blocks, lines, warnings, pages, format, encoding } = await readSource(
          services,
          'read',
          await fileAt(path),
          options,
          caller,
        )
        caller.emit({
          type: 'parsed',
          result: { path, markdown: toMarkdown(blocks, lines), lines, warnings, pages, format, encoding },
        })
      } catch (error) {
        caller.emit({ type: 'parsed', result: { path, error: toProblem(error) } })
      }
    }
    return null
  },
} satisfies Partial<Handlers>
