import type { Command } from 'commander'
import { toProblem } from '../contract/errors'
import { inEnglish } from '../contract/words'
import { fail, reportFiles } from './file-results'
import { oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'
import { keptView, listView } from './views'
import { withWildcards } from './wildcards'

type ReadOptions = { password?: string; encoding?: string }
type AddOptions = ReadOptions & { collection?: string; keywordsOnly?: boolean }

const withReadOptions = (command: Command) =>
  command
    .option(
      '--password <password>',
      'for locked PDF and ZIP files; it is not stored, and extracted text is kept unencrypted',
    )
    .option('--encoding <name>', 'for text files, in place of the detected one: gb18030, big5, windows-1252…')

export function addLibraryCommands(root: Command, { call, terminal }: Session): void {
  withReadOptions(root.command('add'))
    .description('import files and folders')
    .argument('<path...>')
    .option('--collection <name>', 'also put them in this collection')
    .option(
      '--keywords-only',
      'return once keyword search works; vectors, and the OCR of pictures in long PDFs, stay queued',
    )
    .action(async (paths: string[], { keywordsOnly, ...options }: AddOptions) => {
      await call(
        'library.add',
        { paths: withWildcards(paths), ...options, keywordsFirst: keywordsOnly },
        { onEvent: reportFiles(terminal) },
      )
      if (!keywordsOnly) await call('library.index', {}, { onEvent: showProgress(terminal) })
    })

  root
    .command('list')
    .description("show the library's documents and their state")
    .option('--kept', 'show instead the copies of changed and deleted files that are kept for citations and comparing')
    .action(async ({ kept }: { kept?: boolean }) =>
      kept
        ? terminal.results(await call('library.kept', {}), keptView)
        : terminal.results(await call('library.list', {}), listView),
    )

  root
    .command('remove')
    .description('delete documents, their stored copies and their index')
    .argument('<doc...>', 'an id, a file name or a path')
    .option('--purge', 'also delete the chats and notes that cite them, and automatic backups')
    .action(async (docs: string[], { purge }: { purge?: boolean }) => {
      for (const doc of docs) {
        await call('library.remove', { doc, purge, more: true }).then(
          (removed) => terminal.result(removed, () => `removed ${removed.docId}  ${oneLine(removed.doc)}`),
          (error) => terminal.fail({ path: doc, error: inEnglish(toProblem(error)) }),
        )
      }
      await call('library.finishRemoving', {})
    })

  withReadOptions(root.command('reread'))
    .description("read documents anew from the library's copies, as after adding an OCR language")
    .argument('<doc...>', 'an id, a file name or a path')
    .action(async (docs: string[], options: ReadOptions) => {
      for (const doc of docs) {
        await call('library.reread', { doc, ...options }, { onEvent: showProgress(terminal) }).then(
          () => terminal.result({ doc, status: 'updated' }, () => `updated ${oneLine(doc)}`),
          (error) => fail(terminal, { path: doc, error: inEnglish(toProblem(error)) }),
        )
      }
      await call('library.index', {}, { onEvent: showProgress(terminal) })
    })

  withReadOptions(root.command('parse'))
    .description('print files as Markdown, without touching the library')
    .argument('<file...>')
    .option('--cells', 'with --json, list the cells of tables, each with its labels and value')
    .action(async (paths: string[], options: ReadOptions & { cells?: boolean }) => {
      await call('files.parse', { paths: withWildcards(paths), ...options }, { onEvent: reportFiles(terminal) })
    })
}
