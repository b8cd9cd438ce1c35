import type { Command } from 'commander'
import { toProblem } from '../contract/errors'
import type { CallEvent } from '../contract/events'
import type { FileFailure } from '../contract/library'
import { inert, oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'
import { paint, type Terminal } from './terminal'
import { listView } from './views'

type AddOptions = { collection?: string; password?: string; keywordsOnly?: boolean }

function fail(terminal: Terminal, { path, error }: FileFailure): void {
  const hint = error.code === 'file_locked' && /password/.test(error.message) ? ' Give it with --password.' : ''
  terminal.fail({ path, error: { ...error, message: error.message + hint } })
}

/** Prints each file's result as it comes. */
function reportFiles(terminal: Terminal): (event: CallEvent) => void {
  const progress = showProgress(terminal)
  return (event) => {
    if (event.type === 'imported' || event.type === 'parsed') {
      const { result } = event
      if ('error' in result) fail(terminal, result)
      else {
        if ('markdown' in result) terminal.result(result, ({ markdown }) => inert(markdown))
        else
          terminal.result(
            result,
            ({ status, path, docId }) => `${paint('green', status.padEnd(9))} ${docId}  ${oneLine(path)}`,
          )
        for (const warning of result.warnings) terminal.warn(`${oneLine(result.path)}: ${warning}`)
      }
    }
    progress(event)
  }
}

export function addLibraryCommands(root: Command, { call, terminal }: Session): void {
  root
    .command('add')
    .description('import files and folders')
    .argument('<path...>')
    .option('--collection <name>', 'also put them in this collection')
    .option('--password <password>', 'for locked PDFs; it is not stored, and the extracted text is kept unencrypted')
    .option('--keywords-only', 'return once keyword search works; vectors stay queued')
    .action(async (paths: string[], { keywordsOnly, ...options }: AddOptions) => {
      await call('library.add', { paths, ...options }, { onEvent: reportFiles(terminal) })
      if (!keywordsOnly) await call('library.index', {}, { onEvent: showProgress(terminal) })
    })

  root
    .command('list')
    .description("show the library's documents and their state")
    .action(async () => terminal.results(await call('library.list', {}), listView))

  root
    .command('remove')
    .description('delete documents, their stored copies and their index')
    .argument('<doc...>', 'an id, a file name or a path')
    .option('--purge', 'also delete the chats that cite them')
    .action(async (docs: string[], { purge }: { purge?: boolean }) => {
      for (const doc of docs) {
        await call('library.remove', { doc, purge }).then(
          (removed) => terminal.result(removed, () => `removed ${removed.docId}  ${oneLine(removed.doc)}`),
          (error) => terminal.fail({ path: doc, error: toProblem(error) }),
        )
      }
    })

  root
    .command('parse')
    .description('print files as Markdown, without touching the library')
    .argument('<file...>')
    .option('--password <password>', 'for locked PDFs')
    .action(async (paths: string[], options: { password?: string }) => {
      await call('files.parse', { paths, ...options }, { onEvent: reportFiles(terminal) })
    })
}
