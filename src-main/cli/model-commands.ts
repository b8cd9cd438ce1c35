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

  root
    .command('models')
    .description('manage the built-in search models')
    .command('download')
    .description('download the two built-in search models (46 MB) from huggingface.co')
    .option('--to <folder>', 'where to keep them (default: the library\'s "models" folder)')
    .action(async ({ to }: { to?: string }) => {
      const result = await call('models.download', { folder: to }, { onEvent: showProgress(terminal) })
      terminal.result(result, ({ folder }) => `The built-in models are in ${oneLine(folder)}`)
    })
}
