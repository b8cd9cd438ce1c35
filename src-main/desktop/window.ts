import { join } from 'node:path'
import { BrowserWindow, Menu, nativeTheme, type Session, screen } from 'electron'
import type { FromCore } from '../contract/wire'
import { packageRoot } from '../core/base/config'
import { CHANNELS } from './channels'
import type { Remembered } from './remembered'

const USUAL_SIZE = { width: 1440, height: 900 }

/** The window, where it was last left if that is still on a screen. */
export function createWindow(session: Session, preload: string, remembered: Remembered): BrowserWindow {
  const { bounds, maximized, preferences } = remembered.state
  const area = bounds && screen.getDisplayMatching(bounds).workArea
  const isVisible =
    bounds &&
    area &&
    bounds.x < area.x + area.width &&
    bounds.x + bounds.width > area.x &&
    bounds.y < area.y + area.height &&
    bounds.y >= area.y - 20
  nativeTheme.themeSource = preferences.theme
  const window = new BrowserWindow({
    ...(isVisible ? bounds : USUAL_SIZE),
    minWidth: 960,
    minHeight: 600,
    title: 'Pincite',
    icon: join(packageRoot(), 'resources', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1c1f' : '#f7f5f0',
    webPreferences: {
      session,
      preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  })
  if (maximized) window.maximize()
  window.on('close', () => remembered.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }))
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return
    const roles = isEditable ? ['cut', 'copy', 'paste'] : ['copy']
    const editing = Menu.getApplicationMenu()?.items.flatMap(({ submenu }) => submenu?.items ?? []) ?? []
    const items = editing.filter(({ role }) => roles.includes(role ?? '')).map(({ role, label }) => ({ role, label }))
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window })
  })
  return window
}

export function sendToWindow(window: BrowserWindow, message: FromCore): void {
  if (!window.isDestroyed()) window.webContents.send(CHANNELS.fromCore, message)
}
