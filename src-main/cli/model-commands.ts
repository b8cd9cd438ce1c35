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
}
