import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { app, Menu, session } from 'electron'
import { createClient } from '../contract/wire'
import { homeFolder, packageRoot } from '../core/base/config'
import { log, logCrashes } from '../core/base/log'
import { guardSockets } from '../core/network/socket-guard'
import { ORIGIN } from './app-address'
import { CoreHost } from './core-host'
import { Gate } from './gate'
import { hardenApp } from './hardening'
import { connectWindow } from './ipc'
import { registerScheme, serveApp } from './protocol'
import { Remembered } from './remembered'
import { Shell } from './shell'
import { createWindow, sendToWindow } from './window'

const out = join(packageRoot(), 'out')
const home = homeFolder(process.env)
/** The files on the command line. In a checkout, the app's own folder is among its arguments. */
const named = process.argv
  .slice(1)
  .filter((argument) => !argument.startsWith('-'))
  // A Linux desktop may name them by address.
  .map((path) => (path.startsWith('file://') ? fileURLToPath(path) : resolve(path)))
  .filter((path) => path !== app.getAppPath())

function open() {
  // With no "persist:" prefix, the session lives in memory and leaves no document in a cache on disk.
  const browserSession = session.fromPartition('pincite')
  const core = new CoreHost(
    join(out, 'cli', 'core-process.js'),
    (message) => sendToWindow(window, message),
    (entry) => log(home, entry),
  )
  const remembered = new Remembered(join(home, 'window.json'))
  const window = createWindow(browserSession, join(out, 'preload', 'index.cjs'), remembered)
  const { call, receive } = createClient((message) => core.send(message, (reply) => receive(reply)))
  const gate = new Gate(call)
  const shell = new Shell({ window, gate, remembered, call, home })
  serveApp(browserSession, join(out, 'renderer'), call)
  connectWindow(window, core, gate, shell)

  window.webContents.on('render-process-gone', (_event, { reason }) => log(home, `the page ended: ${reason}`))
  window.on('closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void core.close().finally(() => app.exit())
  })
  void window.loadURL(`${ORIGIN}/index.html`)
  return { window, shell }
}

function start(): void {
  guardSockets()
  logCrashes(home, 'main process')
  hardenApp()
  registerScheme()
  // The stock menu has links to Electron's web site.
  Menu.setApplicationMenu(null)
  const opening = app.whenReady().then(open)
  async function show(paths: string[]): Promise<void> {
    const { window, shell } = await opening
    if (window.isMinimized()) window.restore()
    window.focus()
    await shell.open(paths)
  }
  app.on('second-instance', (_event, _argv, _folder, data) => show((data as { named: string[] }).named))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    void show([path])
  })
  void show(named)
}

/** Where the library's folder cannot be written to, the window still has to open, to say so. */
function browserFolder(): string {
  try {
    const folder = join(home, 'browser')
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(join(folder, 'writable'), 'yes')
    return folder
  } catch {
    return mkdtempSync(join(tmpdir(), 'pincite-'))
  }
}

// The lock belongs to this folder, so there is one window for each library.
app.setPath('userData', browserFolder())
if (app.requestSingleInstanceLock({ named })) start()
else app.quit()
