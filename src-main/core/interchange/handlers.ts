import { join, resolve } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import { readUserFile } from '../library/files'
import { importBytes } from '../library/import'
import { resolveDocument } from '../library/scope'
import type { Handlers } from '../services'
import { getPassages, passageIds } from '../store/passages'
import { getVector } from '../store/vectors'
import { exportIndex } from './persist-export'
import { filesInDocstore } from './persist-import'

export const indexHandlers = {
  'index.show'({ db, models }, { doc }) {
    const space = models.vectorSpace()
    const passages = getPassages(db, passageIds(db, resolveDocument(db, doc)))
    return passages.map(({ id, docId, text, first, last, previous, next, ...metadata }) => {
      const isWanted = space && (!space.englishOnly || metadata.language === 'english')
      return {
        id: String(id),
        text,
        metadata,
        lines: [first, last],
        source: docId,
        previous: previous === null ? null : String(previous),
        next: next === null ? null : String(next),
        vector: !isWanted ? 'none' : getVector(db, space.name, id) ? 'made' : 'pending',
      }
    })
  },

  async 'index.export'({ db, models, indexer }, input, caller) {
    await indexer.fill(caller)
    const [path, embedder] = [resolve(input.path), models.vectorSpace()?.name ?? null]
    const counts = await exportIndex(db, path, embedder).catch((error) => {
      throw error instanceof PinciteError
        ? error
        : new PinciteError('file_denied', `The index could not be written (${toProblem(error).message}).`)
    })
    return { path, embedder, ...counts }
  },

  async 'index.import'(services, { path }, caller) {
    const docstore = await readUserFile(join(resolve(path), 'docstore.json')).catch((error) => {
      throw toProblem(error).code === 'file_missing'
        ? new PinciteError('file_missing', `${resolve(path)} holds no docstore.json.`)
        : error
    })
    const results = []
    for (const { name, text } of filesInDocstore(docstore.toString())) {
      caller.signal.throwIfAborted()
      const result = await importBytes(services, { name, bytes: Buffer.from(text) }, caller)
      caller.emit({ type: 'imported', result })
      results.push(result)
    }
    return results
  },
} satisfies Partial<Handlers>
