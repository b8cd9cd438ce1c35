import type { BrowserWindow, IpcMainEvent, IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import { toProblem } from '../contract/errors'
import { ShellRequest } from '../contract/shell'
import { type FromCore, ToCore } from '../contract/wire'
import { isAppAddress } from './app-address'
import { CHANNELS } from './channels'
import type { CoreHost } from './core-host'
import type { Gate } from './gate'
import type { Shell } from './shell'
import { sendToWindow } from './window'

/** Answers the window's own page, and no other frame. */
export function connectWindow(window: BrowserWindow, core: CoreHost, gate: Gate, shell: Shell): void {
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

  ipc.handle(CHANNELS.shell, async (event, payload) => {
    try {
      if (!isOwnPage(event)) throw new Error('Not the window’s own page')
      return { value: await shell.answer(ShellRequest.parse(payload)) }
    } catch (error) {
      return { error: toProblem(error) }
    }
  })
}
