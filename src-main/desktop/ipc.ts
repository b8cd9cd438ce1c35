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

const RELOAD_DELAY_MS = 500

/** Answers the window's own page, and no other frame. */
export function connectWindow(window: BrowserWindow, core: CoreHost, gate: Gate, shell: Shell): void {
  const { ipc } = window.webContents
  const isOwnPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) =>
    senderFrame !== null && senderFrame.parent === null && isAppAddress(senderFrame.url)
  const running = new Set<string>()
  function reply(message: FromCore): void {
    if (message.type !== 'event' && message.type !== 'broadcast') running.delete(message.id)
    sendToWindow(window, message)
  }

  // A page that has crashed is loaded afresh, and its calls have no one left to answer.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    for (const id of running) core.send({ type: 'cancel', id }, reply)
    if (/^(?:crashed|oom|killed)$/.test(reason))
      setTimeout(() => window.isDestroyed() || window.reload(), RELOAD_DELAY_MS)
  })

  ipc.on(CHANNELS.toCore, (event, payload) => {
    const message = ToCore.safeParse(payload).data
    if (!message || !isOwnPage(event)) return
    if (message.type === 'call') running.add(message.id)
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
