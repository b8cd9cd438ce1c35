// The deb and the Windows installer put `pincite` on the path. A dmg and an AppImage cannot, so the menu offers to.

import { execFile } from 'node:child_process'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { app, dialog } from 'electron'
import { PinciteError, reasonOf } from '../contract/errors'
import { notice } from '../contract/notice'
import type { Locale } from '../contract/translate'
import { formatNotice } from '../contract/words'
import { scriptForApp, scriptForAppImage } from './command-script'

const MAC_PATH = '/usr/local/bin/pincite'
/** AppleScript, which has the system ask for an administrator's password. */
const WRITE_AS_ADMINISTRATOR = [
  'on run argv',
  `do shell script "mkdir -p /usr/local/bin && rm -f ${MAC_PATH} && printf %s " & quoted form of item 1 of argv & " > ${MAC_PATH} && chmod 755 ${MAC_PATH}" with administrator privileges`,
  'end run',
].flatMap((line) => ['-e', line])

export const offersCommand = () => app.isPackaged && (process.platform === 'darwin' || Boolean(process.env.APPIMAGE))

async function write(): Promise<string> {
  if (process.platform === 'darwin') {
    if (!app.isInApplicationsFolder()) throw new PinciteError('usage', notice('command.moveFirst'))
    await promisify(execFile)('osascript', [...WRITE_AS_ADMINISTRATOR, scriptForApp(process.resourcesPath)])
    return MAC_PATH
  }
  const path = join(homedir(), '.local', 'bin', 'pincite')
  await mkdir(dirname(path), { recursive: true })
  // It may be a link, whose target is not ours to overwrite.
  await rm(path, { force: true })
  await writeFile(path, scriptForAppImage(process.env.APPIMAGE ?? ''), { mode: 0o755 })
  return path
}

export async function installCommand(language: Locale): Promise<void> {
  const [type, message] = await write().then(
    (path) => ['info', notice('command.installed', { path })] as const,
    (error) => ['error', reasonOf(error)] as const,
  )
  await dialog.showMessageBox({ type, message: formatNotice(language, message) })
}
