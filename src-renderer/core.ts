import { fromProblem } from '../src-main/contract/errors'
import type { CoreEvent } from '../src-main/contract/events'
import type { ShellEvent, ShellReplies, ShellRequest } from '../src-main/contract/shell'
import { type Bridge, createClient } from '../src-main/contract/wire'

declare global {
  interface Window {
    pincite: Bridge<File>
  }
}

const client = createClient(window.pincite.send)
window.pincite.listen(client.receive)

export const { call } = client
export const { admitDropped } = window.pincite

export async function shell<R extends ShellRequest>(request: R): Promise<ShellReplies[R['action']]> {
  const reply = await window.pincite.shell(request)
  if ('error' in reply) throw fromProblem(reply.error)
  return reply.value as ShellReplies[R['action']]
}

export const pick = (kind: 'files' | 'folder') => shell({ action: 'pick', kind })

export function onBroadcast(listener: (event: CoreEvent | ShellEvent) => void): void {
  window.pincite.listen((message) => message.type === 'broadcast' && listener(message.event))
}

export const fileName = (path: string) => path.split(/[\\/]/).at(-1) ?? path
