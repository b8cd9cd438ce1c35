import { join } from 'node:path'
import { toProblem } from '../../contract/errors'
import type { Handlers } from '../base/calls'
import { packageRoot } from '../base/config'
import { toMarkdown } from '../text/document/markdown'
import { allCellsOf } from '../text/tables/cells'
import { readUserFile } from './files'
import { importBytes } from './import'
import { fileAt, readIncoming } from './incoming'
import type { Indexer } from './indexer'
import { READ_JOB } from './jobs'
import type { ImportNeeds } from './needs'
import { addPaths, resumeImports } from './queue'

const SAMPLES = ['supply-agreement.pdf', '房屋租赁合同.md']

export const ingestHandlers = {
  'library.add': (needs, { paths, keywordsFirst, ...options }, caller) =>
    // A password is not kept, so a locked file has only this reading.
    addPaths(needs, paths, { ...options, mayPutOffOcr: keywordsFirst && !options.password }, caller),

  'library.resume': (needs, _input, caller) => resumeImports(needs, caller),

  async 'library.index'({ indexer }, _input, caller) {
    await indexer.fill(caller)
    return null
  },

  async 'library.addSamples'(needs, _input, caller) {
    const results = []
    for (const name of SAMPLES) {
      const bytes = await readUserFile(join(packageRoot(), 'resources', 'samples', name))
      results.push(await importBytes(needs, { name, bytes }, caller))
    }
    return results
  },

  async 'files.parse'(needs, { paths, cells, ...options }, caller) {
    for (const path of paths) {
      caller.signal.throwIfAborted()
      try {
        const {
          blocks,
          lines,
          warnings,
          pages,
          format,
          encoding,
          paper = null,
        } = await readIncoming(needs, READ_JOB, await fileAt(path), options, caller)
        caller.emit({
          type: 'parsed',
          result: {
            path,
            markdown: toMarkdown(blocks, lines),
            lines,
            warnings,
            pages,
            format,
            encoding,
            paper,
            ...(cells && { cells: allCellsOf({ blocks, lines }) }),
          },
        })
      } catch (error) {
        caller.emit({ type: 'parsed', result: { path, error: toProblem(error) } })
      }
    }
    return null
  },
} satisfies Handlers<ImportNeeds & { indexer: Indexer }>
