import type { Command } from 'commander'
import { showProgress } from './progress'
import type { Session } from './session'

export function addOcrCommands(root: Command, { call, terminal }: Session): void {
  const ocr = root.command('ocr').description('manage the languages in which scans are read')
  ocr
    .command('list')
    .description('show the languages')
    .action(async () => terminal.results(await call('ocr.list', {}), (all) => all.map(({ code }) => code).join('\n')))
  ocr
    .command('add')
    .description("add a language from a file, or download it from Tesseract's repository on GitHub")
    .argument('<language>', 'a .traineddata file, or a Tesseract code such as deu')
    .action(async (language: string) => {
      const added = await call('ocr.add', /[./\\]/.test(language) ? { path: language } : { code: language }, {
        onEvent: showProgress(terminal),
      })
      terminal.result(
        added,
        ({ code }) => `Added ${code}. To apply it to a document in the library: pincite reread DOC`,
      )
    })
  ocr
    .command('remove')
    .description('remove a language that you added')
    .argument('<code>')
    .action(async (code: string) => void (await call('ocr.remove', { code })))
}
