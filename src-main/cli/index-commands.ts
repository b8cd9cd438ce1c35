import type { Command } from 'commander'
import type { IndexNode } from '../contract/library'
import { count } from '../contract/wording'
import { reportFiles } from './file-results'
import { inert, oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'
import { paint } from './terminal'

function nodeView({ id, lines, metadata, source, previous, next, vector, text }: IndexNode): string {
  const place = [
    `lines ${lines.join('–')}`,
    metadata.page && `page ${metadata.page}`,
    metadata.language,
    `vector ${vector}`,
  ]
    .filter(Boolean)
    .join(', ')
  const links = `source ${source}, previous ${previous ?? 'none'}, next ${next ?? 'none'}`
  const under = [metadata.title, metadata.context].filter(Boolean).join(' / ')
  return `${paint('bold', `Node ${id}`)}  ${place}\n${paint('dim', `${links}\n${oneLine(under)}`)}\n${inert(text)}\n`
}

export function addIndexCommands(root: Command, { call, terminal }: Session): void {
  const index = root.command('index').description('inspect the index, or exchange it with Python LlamaIndex')
  index
    .command('show')
    .description('show the passages of these documents, or of all')
    .argument('[doc...]', 'an id, a file name or a path')
    .option('--doc <doc...>', 'the same')
    .action(async (named: string[], { doc = [] }: { doc?: string[] }) => {
      const docs =
        named.length + doc.length > 0 ? [...named, ...doc] : (await call('library.list', {})).map(({ docId }) => docId)
      for (const one of docs) for (const node of await call('index.show', { doc: one })) terminal.result(node, nodeView)
    })
  index
    .command('export')
    .description('write a folder that Python LlamaIndex loads')
    .argument('<dir>')
    .action(async (path: string) => {
      const result = await call('index.export', { path }, { onEvent: showProgress(terminal) })
      const { nodes, vectors, embedder } = result
      terminal.result(
        result,
        () =>
          `Wrote ${count(nodes, 'node')} to ${oneLine(result.path)}${embedder ? `. Query them with the embedder ${oneLine(embedder)}` : ''}`,
      )
      if (vectors < nodes)
        terminal.warn(
          `Python cannot retrieve ${count(nodes - vectors, 'node')}, for want of an embedder that reads them.`,
        )
    })
  index
    .command('import')
    .description("add the text of a Python LlamaIndex persist folder's documents")
    .argument('<dir>')
    .action(async (path: string) => {
      await call('index.import', { path }, { onEvent: reportFiles(terminal) })
      await call('library.index', {}, { onEvent: showProgress(terminal) })
    })
}
