import { writeFile } from 'node:fs/promises'
import { type BrowserWindow, dialog, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import { type FromCore, ToCore } from '../contract/wire'
import { isAppAddress } from './app-address'
import { CHANNELS } from './channels'
import type { CoreHost } from './core-host'
import type { Gate } from './gate'

export function sendToWindow(window: BrowserWindow, message: FromCore): void {
  if (!window.isDestroyed()) window.webContents.send(CHANNELS.fromCore, message)
}

/** Answers the window's own page, and no other frame. */
export function connectWindow(window: BrowserWindow, core: CoreHost, gate: Gate): void {
  const { ipc } = window.webContents
  const isOwnPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame !== null && senderFrame.parent === null && isAppAddress(senderFrame.url)
  const reply = (message: FromCore) => sendToWindow(window, message)

  ipc.on(CHANNELS.toCore, (event, payload) => {
    const message = ToCore.safeParse(payload).data
    if (!message || !isOwnPage(event)) return
    const objection = message.type === 'call' && gate.objection(message.method, message.request)
    if (objection) reply({ type: 'error', id: message.id, error: { code: 'file_denied', message: objection } })
    else core.send(message, reply)
  })

  ipc.handle(CHANNELS.admit, (event, paths) => (isOwnPage(event) ? gate.admit(z.array(z.string()).parse(paths)) : []))

  ipc.handle(CHANNELS.saveCsv, async (event, text) => {
    if (!isOwnPage(event)) return
    const { filePath } = await dialog.showSaveDialog(window, {
      defaultPath: 'table.csv',
      filters: [{ name: 'CSV', extensions: ['csv'] }],
    })
    if (filePath) await writeFile(filePath, z.string().parse(text))
  })

  ipc.handle(CHANNELS.pick, async (event, kind) => {
    if (!isOwnPage(event)) return []
    const { filePaths } = await dialog.showOpenDialog(window, {
      properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'multiSelections'],
    })
    return gate.admit(filePaths)
  })
}
