import { readFile } from 'node:fs/promises'
import { isShownAsPdf } from '../../contract/document'
import { PinciteError, toProblem } from '../../contract/errors'
import { deleteAutomaticBackups } from '../data/backups'
import { locateQuote } from '../document/anchors'
import { toMarkdown } from '../document/markdown'
import type { Handlers } from '../services'
import { sessionsQuoting } from '../store/agent-sessions'
import { deleteChatsCiting } from '../store/chats'
import { memberships } from '../store/collections'
import { transaction } from '../store/connection'
import { getContent, getLines, getOutline, getPages } from '../store/content'
import { deleteDocument, earlierVersions, listDocuments, scrub } from '../store/documents'
import { excerptOf } from './excerpt'
import { importPaths, readSource, reread, sourceAt } from './import'
import { resolveDocument } from './scope'
import { endSession } from './sessions'
import { requireDocument, spanOf } from './spans'
import { copyPath, deleteCopy, displayPath, requireFile } from './stored-copies'

export const libraryHandlers = {
  'library.add': (services, { paths, ...options }, caller) => importPaths(services, paths, options, caller),

  async 'library.index'({ indexer }, _input, caller) {
    await indexer.fill(caller)
    return null
  },

  'library.list'({ db, indexer }) {
    const shares = new Map(indexer.counts().map(({ docId, wanted, made }) => [docId, made / wanted]))
    const collections = Map.groupBy(memberships(db), ({ doc }) => doc)
    return listDocuments(db).map(({ id, name, path, addedAt, pageCount, format, encoding, bytes, warnings }) => {
      const indexed = shares.get(id) ?? 1
      return {
        docId: id,
        doc: name,
        path,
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
    })
  },

  'library.remove'(services, { doc, purge }) {
    const { db, config, broadcast } = services
    const { id, name } = requireDocument(db, resolveDocument(db, doc))
    const versions = [id, ...earlierVersions(db, id)]
    transaction(db, () => {
      for (const version of versions) {
        if (purge) deleteChatsCiting(db, version)
        deleteDocument(db, version)
      }
    })
    for (const version of versions) deleteCopy(config.home, version)
    if (purge) {
      for (const session of versions.flatMap((version) => sessionsQuoting(db, version))) endSession(services, session)
      scrub(db)
      deleteAutomaticBackups(config.home)
    }
    broadcast({ type: 'library-changed' })
    return { docId: id, doc: name, status: 'removed' }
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
      plainText: decodeAs(await readFile(requireFile(copyPath(config.home, docId))), encoding),
    }
  },

  'library.storedPdf'({ db, config }, { docId }) {
    const { format } = requireDocument(db, docId)
    if (!isShownAsPdf(format)) throw new PinciteError('not_found', 'The document is not a PDF.')
    return { path: requireFile((format === 'pdf' ? copyPath : displayPath)(config.home, docId)) }
  },

  'library.span': ({ db }, { docId, lines: [first, last] }) => spanOf(db, { docId, first, last }),

  'library.read': ({ db }, { doc, ...wanted }) => excerptOf(db, resolveDocument(db, doc), wanted),

  'library.locate': ({ db }, { docId, ...anchor }) => locateQuote(getLines(db, docId), anchor),

  async 'files.parse'(services, { paths, ...options }, caller) {
    for (const path of paths) {
      caller.signal.throwIfAborted()
      try {
        const { blocks, lines, warnings, pages, format, encoding } = await readSource(
          services,
          await sourceAt(path),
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
