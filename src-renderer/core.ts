import { fromProblem, type Problem } from '../src-main/contract/errors'
import type { CoreEvent } from '../src-main/contract/events'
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

export const { call } = client
export const { admitDropped } = window.pincite

export async function shell<R extends ShellRequest>(request: R): Promise<ShellReplies[R['action']]> {
  const reply = await window.pincite.shell(request)
  if ('error' in reply) throw fromProblem(reply.error)
  return reply.value as ShellReplies[R['action']]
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
