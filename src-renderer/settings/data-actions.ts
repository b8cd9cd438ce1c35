import { failureOfFile, fromProblem, toProblem } from '../../src-main/contract/errors'
import type { CallOptions } from '../../src-main/contract/methods'
import { newChat, reload, useChats } from '../chat/store'
import { call, fileName, pick } from '../core'
import { useLayout } from '../layout'
import { say, t } from '../preferences'
import { setIncoming, useLibrary } from '../state/library'
import { runJob } from '../state/status'
import { showTable } from '../table/store'
import { confirmDone, report } from '../ui/Alerts'
import { askUser } from '../ui/Questions'
import { closeAllTabs } from '../viewer/store'
import { startAgent } from './agent'

/** `work` gives the words that say it is done. */
async function withFolder(job: string, work: (path: string, options: CallOptions) => Promise<string>): Promise<void> {
  const [path] = await pick('folder')
  if (path) await runJob(job, (options) => work(path, options).then(confirmDone))
}

/** Nothing of the earlier library stays on screen: the panes are made anew, with their results and drafts. */
async function afterReplacing(): Promise<void> {
  for (const pending of Object.values(useChats.getState().pending)) pending?.stop()
  newChat()
  useChats.setState({ draft: '', checkDraft: '' })
  closeAllTabs()
  setIncoming([...useLibrary.getState().incoming.keys()], null)
  useLayout.setState(({ generation }) => ({ generation: generation + 1 }))
  await Promise.all([reload(), showTable(), startAgent()])
}

function reportMissing(names: readonly string[]): void {
  if (names.length > 0) report(t('The backup has no copy of these. Add them again: {}', names.join(', ')))
}

export const backUp = () =>
  withFolder('backup', async (path, options) => {
    reportMissing((await call('data.backup', { path }, options)).missing)
    return t('Backed up')
  })

async function restoreFrom(path: string, options: CallOptions): Promise<string> {
  const restored = await call('data.restore', { path }, options).catch(async (error) => {
    const { code, message } = toProblem(error)
    if (code !== 'backup_incomplete') throw error
    const isWanted = await askUser({ title: t('Restore the rest?'), text: say(message), action: t('Restore the rest') })
    if (!isWanted) throw fromProblem({ code: 'cancelled', message })
    return call('data.restore', { path, partial: true }, options)
  })
  await afterReplacing()
  reportMissing(restored.missing)
  return t('Restored {}', fileName(restored.path))
}

export async function restore(): Promise<void> {
  const text = t(
    'The library is replaced by the backup that you choose. What it holds now is kept in its “backups” folder.',
  )
  if (await askUser({ title: t('Restore a backup?'), text, action: t('Choose a backup') }))
    await withFolder('backup', restoreFrom)
}

/** The desktop asks the user first. */
export const erase = () => runJob('erase', () => call('data.erase', {}).then(afterReplacing))

export const exportIndex = () =>
  withFolder('index', (path, options) => call('index.export', { path }, options).then(() => t('Exported')))

export const importIndex = () =>
  withFolder('index', async (path, options) => {
    for (const result of await call('index.import', { path }, options))
      if ('error' in result) report(failureOfFile(result.path, fromProblem(result.error)))
    return t('Imported')
  })
