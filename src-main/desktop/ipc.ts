import type { BrowserWindow, IpcMainEvent, IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import { PinciteError, toProblem } from '../contract/errors'
import type { Method } from '../contract/methods'
import { notice } from '../contract/notice'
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
  const running = new Map<string, Method>()
  const awaitingConsent = new Set<string>()

  function reply(message: FromCore): void {
    // These were dropped or picked before the last quit, and may have to be tried again with a password.
    if (message.type === 'event' && message.event.type === 'queued' && running.get(message.id) === 'library.resume')
      gate.admit(message.event.paths)
    if (message.type !== 'event' && message.type !== 'broadcast') running.delete(message.id)
    sendToWindow(window, message)
  }

  async function pass(message: Extract<ToCore, { type: 'call' }>): Promise<void> {
    const { id, method, request } = message
    running.set(id, method)
    try {
      const consent = gate.check(method, request, (question) => shell.confirm(question))
      if (consent) {
        awaitingConsent.add(id)
        await consent
        if (!awaitingConsent.has(id)) throw new PinciteError('cancelled', notice('stopped'))
      }
      core.send(message, reply)
    } catch (error) {
      reply({ type: 'error', id, error: toProblem(error) })
    } finally {
      awaitingConsent.delete(id)
    }
  }

  function cancel(id: string): void {
    if (!awaitingConsent.delete(id)) core.send({ type: 'cancel', id }, reply)
  }

  // A page that has crashed is loaded afresh. Its calls have no one left to answer, but its files are still wanted.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    for (const [id, method] of running) if (method !== 'library.add' && method !== 'library.resume') cancel(id)
    if (/^(?:crashed|oom|killed)$/.test(reason))
      setTimeout(() => window.isDestroyed() || window.reload(), RELOAD_DELAY_MS)
  })

  ipc.on(CHANNELS.toCore, (event, payload) => {
    const message = ToCore.safeParse(payload).data
    if (!message || !isOwnPage(event)) return
    if (message.type === 'call') void pass(message)
    else cancel(message.id)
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
