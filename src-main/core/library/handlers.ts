import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { PinciteError, toProblem } from '../../contract/errors'
import { locateQuote } from '../document/anchors'
import { toMarkdown } from '../document/markdown'
import type { Handlers, Services } from '../services'
import { deleteChatsCiting } from '../store/chats'
import { transaction } from '../store/connection'
import { getContent, getLines } from '../store/content'
import { deleteDocument, earlierVersions, listDocuments, scrub } from '../store/documents'
import { importPaths, readSource, sourceAt } from './import'
import { resolveDocument } from './scope'
import { requireDocument } from './spans'
import { copyPath, deleteCopy } from './stored-copies'

function requireCopy({ config }: Services, docId: string): string {
  const path = copyPath(config.home, docId)
  if (existsSync(path)) return path
  throw new PinciteError(
    'file_missing',
    "The library's copy of this file is missing. Remove the document and add it again.",
  )
}

export const libraryHandlers = {
  'library.add': (services, { paths, ...options }, caller) => importPaths(services, paths, options, caller),

  async 'library.index'({ indexer }, _input, caller) {
    await indexer.fill(caller)
    return null
  },

  'library.list'({ db, indexer }) {
    const shares = new Map(indexer.counts().map(({ docId, wanted, made }) => [docId, made / wanted]))
    return listDocuments(db).map(({ id, name, path, pageCount, format, bytes, warnings }) => {
      const indexed = shares.get(id) ?? 1
      return {
        docId: id,
        doc: name,
        path,
        pageCount,
        state: indexed < 1 ? 'indexing' : 'ready',
        format,
        bytes,
        indexed,
        warnings,
      }
    })
  },

  'library.remove'({ db, config, broadcast }, { doc, purge }) {
    const { id, name } = requireDocument(db, resolveDocument(db, doc))
    const versions = [id, ...earlierVersions(db, id)]
    transaction(db, () => {
      for (const version of versions) {
        if (purge) deleteChatsCiting(db, version)
        deleteDocument(db, version)
      }
    })
    for (const version of versions) deleteCopy(config.home, version)
    if (purge) scrub(db)
    broadcast({ type: 'library-changed' })
    return { docId: id, doc: name, status: 'removed' }
  },

  async 'library.view'(services, { docId }) {
    const { name, format, encoding, current } = requireDocument(services.db, docId)
    const view = { docId, doc: name, format, current, blocks: [], lines: [], plainText: null }
    if (format === 'pdf') {
      requireCopy(services, docId)
      return view
    }
    const content = getContent(services.db, docId)
    if (format !== 'text' || !encoding) return { ...view, ...content }
    const { decodeAs } = await import('../formats/decode')
    return { ...view, ...content, plainText: decodeAs(await readFile(requireCopy(services, docId)), encoding) }
  },

  'library.storedPdf'(services, { docId }) {
    if (requireDocument(services.db, docId).format !== 'pdf')
      throw new PinciteError('not_found', 'The document is not a PDF.')
    return { path: requireCopy(services, docId) }
  },

  'library.locate': ({ db }, { docId, ...anchor }) => locateQuote(getLines(db, docId), anchor),

  async 'files.parse'(services, { paths, ...options }, caller) {
    for (const path of paths) {
      caller.signal.throwIfAborted()
      try {
        const { blocks, lines, warnings, pages } = await readSource(services, await sourceAt(path), options, caller)
        caller.emit({ type: 'parsed', result: { path, markdown: toMarkdown(blocks, lines), lines, warnings, pages } })
      } catch (error) {
        caller.emit({ type: 'parsed', result: { path, error: toProblem(error) } })
      }
    }
    return null
  },
} satisfies Partial<Handlers>
