import type { Command } from 'commander'
import type { Connection } from '../contract/status'
import { count, PURPOSES } from '../contract/wording'
import { fail } from './file-results'
import { oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'

const connectionView = ({ address, purpose, requests, lastAt }: Connection) =>
  `${oneLine(address)}  ${PURPOSES[purpose]}: ${count(requests, 'request')}, the last at ${new Date(lastAt).toISOString()}`

export function addDataCommands(root: Command, { call, terminal }: Session): void {
  root
    .command('backup')
    .description('write a copy of the whole library into a new folder inside this one')
    .argument('<dir>')
    .action(async (path: string) =>
      terminal.result(await call('data.backup', { path }, { onEvent: showProgress(terminal) }), (made) =>
        oneLine(made.path),
      ),
    )
  root
    .command('restore')
    .description('replace the library with a backup; the present one is kept in its "backups" folder')
    .argument('<backup>')
    .action(async (path: string) => void (await call('data.restore', { path }, { onEvent: showProgress(terminal) })))
  root
    .command('repair')
    .description('rebuild a damaged library from its stored copies; the damaged database is kept')
    .option('--password <password>', 'for locked PDF and ZIP files')
    .action(async (options: { password?: string }) => {
      const { failures, ...repaired } = await call('data.repair', options, { onEvent: showProgress(terminal) })
      for (const failure of failures) fail(terminal, failure)
      terminal.result(repaired, ({ keptAt, restored }) => {
        const state = keptAt ? `The damaged database is kept in ${oneLine(keptAt)}` : 'The database is sound'
        return `${state}. Read ${count(restored, 'document')} again.`
      })
      await call('library.index', {}, { onEvent: showProgress(terminal) })
    })
  root
    .command('connections')
    .description('show every address that Pincite has sent a request to')
    .action(async () =>
      terminal.results(await call('connections.list', {}), (all) => all.map(connectionView).join('\n') || 'None.'),
    )
}
