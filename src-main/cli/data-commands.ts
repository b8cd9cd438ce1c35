import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Connection } from '../contract/status'
import { count, PURPOSES } from '../contract/wording'
import { fail } from './file-results'
import { pausedNotice } from './folder-commands'
import { hinting } from './hints'
import { oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'

const connectionView = ({ address, purpose, requests, lastAt }: Connection) =>
  `${oneLine(address)}  ${PURPOSES[purpose]}: ${count(requests, 'request')}, the last at ${new Date(lastAt).toISOString()}`

const withHint = hinting(/^backup_incomplete$/, ' To restore the rest, add --partial.')

export function addDataCommands(root: Command, { call, terminal }: Session): void {
  function warnOfMissing(names: readonly string[]): void {
    for (const name of names) terminal.warn(`The backup has no copy of ${oneLine(name)}. Add that file again.`)
  }

  root
    .command('backup')
    .description('write a copy of the whole library into a new folder inside this one')
    .argument('<dir>')
    .action(async (path: string) => {
      const made = await call('data.backup', { path }, { onEvent: showProgress(terminal) })
      terminal.result(made, () => oneLine(made.path))
      warnOfMissing(made.missing)
    })
  root
    .command('restore')
    .description('replace the library with a backup; the present one is kept in its "backups" folder')
    .argument('<backup>', 'a backup, or a folder of them, of which the latest is taken')
    .option('--partial', 'restore it even if it lacks copies of some documents')
    .action(async (path: string, { partial }: { partial?: boolean }) => {
      const restored = await call('data.restore', { path, partial }, { onEvent: showProgress(terminal) }).catch(
        withHint,
      )
      if (restored.path !== resolve(path)) terminal.note(`Restored ${restored.path}`)
      warnOfMissing(restored.missing)
      for (const folder of await call('folders.list', {})) if (folder.paused) terminal.warn(pausedNotice(folder))
    })
  root
    .command('repair')
    .description('rebuild a damaged library from its stored copies; the damaged database is kept')
    .option('--password <password>', 'for locked PDF and ZIP files')
    .action(async (options: { password?: string }) => {
      const { failures, ...repaired } = await call('data.repair', options, { onEvent: showProgress(terminal) })
      for (const failure of failures) fail(terminal, failure)
      terminal.result(repaired, ({ keptAt, restored }) => {
        const found = failures.length > 0 ? 'The library is not whole' : 'The database is sound'
        const state = keptAt ? `The damaged database is kept in ${oneLine(keptAt)}` : found
        return `${state}. Repaired ${count(restored, 'document')}.`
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
