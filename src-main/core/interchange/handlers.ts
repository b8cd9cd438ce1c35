import { join, resolve } from 'node:path'
import { PinciteError, reasonOf, toProblem } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Handlers } from '../base/calls'
import { readUserFile } from '../ingest/files'
import { importBytes } from '../ingest/import'
import type { Indexer, IndexNeeds } from '../ingest/indexer'
import { resolveDocument } from '../library/scope'
import { getChat } from '../store/chats'
import { originalOf } from '../store/drafts'
import { getPassages, passageIds } from '../store/passages'
import { getVector } from '../store/vectors'
import { exportIndex } from './persist-export'
import { filesInDocstore } from './persist-import'
import { transcriptOf } from './transcript'

export const interchangeHandlers = {
  'index.show'({ db, encoders }, { doc }) {
    const spaces = encoders.vectorSpaces()
    const passages = getPassages(db, passageIds(db, resolveDocument(db, doc)))
    return passages.map(({ id, docId, text, first, last, previous, next, ...metadata }) => {
      const wanted = spaces.filter(({ englishOnly }) => !englishOnly || metadata.language === 'english')
      const state = wanted.every(({ name }) => getVector(db, name, id)) ? 'made' : 'pending'
      return {
        id: String(id),
        text,
        metadata,
        lines: [first, last],
        source: docId,
        previous: previous === null ? null : String(previous),
        next: next === null ? null : String(next),
        vector: wanted.length === 0 ? 'none' : state,
      }
    })
  },

  async 'index.export'({ db, encoders, indexer }, input, caller) {
    await indexer.fill(caller)
    // The last embedder reads the most passages.
    const path = resolve(input.path)
    const embedder = encoders.vectorSpaces().at(-1)?.name ?? null
    const counts = await exportIndex(db, path, embedder).catch((error) => {
      throw error instanceof PinciteError
        ? error
        : new PinciteError('file_denied', notice('index.notWritten', { reason: reasonOf(error) }))
    })
    return { path, embedder, ...counts }
  },

  async 'index.import'(needs, { path }, caller) {
    const docstore = await readUserFile(join(resolve(path), 'docstore.json')).catch((error) => {
      throw toProblem(error).code === 'file_missing'
        ? new PinciteError('file_missing', notice('index.noDocstore', { path: resolve(path) }))
        : error
    })
    const results = []
    for (const { name, text } of filesInDocstore(docstore.toString())) {
      caller.signal.throwIfAborted()
      const result = await importBytes(needs, { name, bytes: Buffer.from(text) }, caller)
      caller.emit({ type: 'imported', result })
      results.push(result)
    }
    return results
  },

  async 'chats.export'({ db }, { id, format, language, style }) {
    const chat = getChat(db, id)
    if (!chat) throw new PinciteError('not_found', notice('chat.deleted'))
    const checked = chat.isCheck && format === 'docx' && chat.turns[0]?.answer
    const content = checked
      ? await (await import('./checked-draft')).commentedDraft(checked, originalOf(db, id), language)
      : await (await import('./chat-export')).exportTranscript(
          await transcriptOf(db, chat, { language, style }),
          format,
        )
    return { title: chat.title, base64: Buffer.from(content).toString('base64') }
  },
} satisfies Handlers<IndexNeeds & { indexer: Indexer }>
