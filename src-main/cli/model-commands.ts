import type { Command } from 'commander'
import { oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'
import { statusView } from './views'

export function addModelCommands(root: Command, { call, terminal }: Session): void {
  root
    .command('status')
    .description('show the library, the models in use, and what is missing')
    .action(async () => terminal.result(await call('status', {}), statusView))

  const models = root.command('models').description('manage the models')
  models
    .command('import')
    .description('add a model from a GGUF file, a folder of safetensors weights, or a folder with the built-in models')
    .argument('<path>')
    .action(async (path: string) =>
      terminal.result(
        await call('models.import', { path }, { onEvent: showProgress(terminal) }),
        ({ names }) => `Added ${names.join(', ')}`,
      ),
    )
  models
    .command('server')
    .description('send questions and document text to Ollama on another machine of yours')
    .argument('<address>', 'a host and port, or "local" to come back to this machine')
    .action(async (address: string) => {
      await call('models.setServer', { address: address === 'local' ? null : address })
      terminal.result(await call('status', {}), statusView)
    })
  models
    .command('download')
    .description('download the two built-in search models (46 MB) from huggingface.co')
    .option('--to <folder>', 'where to keep them (default: the library\'s "models" folder)')
    .action(async ({ to }: { to?: string }) => {
      const result = await call('models.download', { folder: to }, { onEvent: showProgress(terminal) })
      terminal.result(result, ({ folder }) => `The built-in models are in ${oneLine(folder)}`)
    })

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
