import type { Command } from 'commander'
import type { WatchedFolder } from '../contract/library'
import { count } from '../contract/wording'
import type { InEnglish } from '../contract/words'
import { reportFiles } from './file-results'
import { oneLine } from './inert'
import { showProgress } from './progress'
import type { Session } from './session'

function remarkOn(paused: boolean, available: boolean): string {
  if (paused) return ', paused'
  return available ? '' : ', not available now'
}

const folderView = ({ path, available, paused, files, failures }: InEnglish<WatchedFolder>) =>
  [
    `${path}: ${count(files, 'file')}${remarkOn(paused, available)}`,
    ...failures.map((failure) => `  ${failure.path}: ${failure.error.message}`),
  ]
    .map((row) => row.replace(/\S.*/s, oneLine))
    .join('\n')

export const pausedNotice = ({ path }: InEnglish<WatchedFolder>) =>
  `${oneLine(path)} came with a backup, and is not read until you watch it here with "pincite folders add".`

const awayNotice = ({ path }: InEnglish<WatchedFolder>) =>
  `${oneLine(path)} is not available. Its documents are kept. If another folder has taken its place for good, add it again.`

export function addFolderCommands(root: Command, { call, terminal, signal }: Session): void {
  async function sync({ follow = false }): Promise<void> {
    await call('folders.sync', { follow }, { onEvent: reportFiles(terminal) }).catch((error) => {
      if (!follow || !signal.aborted) throw error
    })
    if (follow) return
    for (const folder of await call('folders.list', {}))
      if (folder.paused || !folder.available) terminal.warn((folder.paused ? pausedNotice : awayNotice)(folder))
    await call('library.index', {}, { onEvent: showProgress(terminal) })
  }

  const folders = root.command('folders').description('keep the library in step with folders')
  folders
    .command('add')
    .description('import a folder and watch it')
    .argument('<folder>')
    .action((path: string) => call('folders.add', { path }).then(() => sync({})))
  folders
    .command('remove')
    .description('stop watching a folder; its documents stay')
    .argument('<folder>')
    .action(async (path: string) => void (await call('folders.remove', { path })))
  folders
    .command('list')
    .description('show the watched folders, and their files that could not be read')
    .action(async () =>
      terminal.results(
        await call('folders.list', {}),
        (all) => all.map(folderView).join('\n') || 'No folder is watched.',
      ),
    )
  folders
    .command('sync')
    .description('take in new, changed, renamed and deleted files, as the app does while it is open')
    .option('--follow', 'go on until stopped; vectors stay queued')
    .action(sync)
}
