import { fromProblem, type Problem } from '../src-main/contract/errors'
import type { CoreEvent } from '../src-main/contract/events'
import type { Call } from '../src-main/contract/methods'
import type { ShellEvent, ShellReplies, ShellRequest } from '../src-main/contract/shell'
import { type Bridge, createClient, type FromCore } from '../src-main/contract/wire'

declare global {
  interface Window {
    pincite: Bridge<File>
  }
}

const client = createClient(window.pincite.send)
const listeners: ((message: FromCore) => void)[] = [client.receive]
// One listener, because the bridge copies each message for every one that it has.
window.pincite.listen((message) => {
  for (const listener of listeners) listener(message)
})

const requestsFailed = new WeakMap<object, string>()
const successListeners: ((request: string) => void)[] = []

export const call: Call = async (method, request, options) => {
  const key = () => JSON.stringify([method, request])
  try {
    const result = await client.call(method, request, options)
    for (const listener of successListeners) listener(key())
    return result
  } catch (error) {
    if (error instanceof Error) requestsFailed.set(error, key())
    throw error
  }
}

/** The request that an error came from, in the form in which `onSuccess` hears of it. */
export const requestOf = (error: unknown) => (error instanceof Error ? requestsFailed.get(error) : undefined)
export const onSuccess = (listener: (request: string) => void) => void successListeners.push(listener)

export const { admitDropped } = window.pincite

export async function shell<R extends ShellRequest>(request: R): Promise<ShellReplies[R['action']]> {
  const reply = await window.pincite.shell(request)
  if ('error' in reply) throw fromProblem(reply.error)
  return reply.value as ShellReplies[R['action']]
}

type Saved = Omit<Extract<ShellRequest, { action: 'save' }>, 'action' | 'content'>

/** Asks where to save a file from the core, or a text. */
export function saveAs(file: Saved, content: { base64: string } | string): Promise<null> {
  const bytes =
    typeof content === 'string'
      ? new TextEncoder().encode(content)
      : Uint8Array.from(atob(content.base64), (byte) => byte.charCodeAt(0))
  return shell({ action: 'save', ...file, content: bytes })
}

export const pick = (kind: 'files' | 'folder') => shell({ action: 'pick', kind })

export function onBroadcast(listener: (event: CoreEvent | ShellEvent) => void): void {
  listeners.push((message) => message.type === 'broadcast' && listener(message.event))
}

/** Hears of every call that fails, whoever made it. */
export function onFailure(listener: (problem: Problem) => void): void {
  listeners.push((message) => message.type === 'error' && listener(message.error))
}

export const fileName = (path: string) => path.split(/[\\/]/).at(-1) ?? path
