import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app, BrowserWindow, Menu, nativeTheme, type Session, session } from 'electron'
import { createClient } from '../contract/wire'
import { homeFolder, packageRoot } from '../core/config'
import { guardSockets } from '../core/models/socket-guard'
import { ORIGIN } from './app-address'
import { CoreHost } from './core-host'
import { Gate } from './gate'
import { hardenApp } from './hardening'
import { connectWindow, sendToWindow } from './ipc'
import { registerScheme, serveApp } from './protocol'

const out = join(packageRoot(), 'out')

function createWindow(browserSession: Session): BrowserWindow {
  return new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    title: 'Pincite',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1c1f' : '#f7f5f0',
    autoHideMenuBar: true,
    webPreferences: {
      session: browserSession,
      preload: join(out, 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  })
}

async function open(): Promise<void> {
  // With no "persist:" prefix, the session lives in memory and leaves no document in a cache on disk.
  const browserSession = session.fromPartition('pincite')
  const core = new CoreHost(join(out, 'cli', 'core-process.js'), (message) => sendToWindow(window, message))
  const window = createWindow(browserSession)
  const client = createClient((message) => core.send(message, (reply) => client.receive(reply)))
  serveApp(browserSession, join(out, 'renderer'), client.call)
  connectWindow(window, core, new Gate())
  app.on('window-all-closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void core.close().finally(() => app.exit())
  })
  await window.loadURL(`${ORIGIN}/index.html`)
}

const browserData = join(homeFolder(process.env), 'browser')
mkdirSync(browserData, { recursive: true, mode: 0o700 })
app.setPath('userData', browserData)
guardSockets()
hardenApp()
registerScheme()
// The stock menu has links to Electron's web site.
Menu.setApplicationMenu(
  Menu.buildFromTemplate([
    { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
    { role: 'editMenu' },
    { role: 'windowMenu' },
  ]),
)
void app.whenReady().then(open)
