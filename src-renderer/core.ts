import type { CoreEvent } from '../src-main/contract/events'
import { type Bridge, createClient } from '../src-main/contract/wire'

declare global {
  interface Window {
    pincite: Bridge<File>
  }
}

const client = createClient(window.pincite.send)
window.pincite.listen(client.receive)

export const { call } = client
export const { admitDropped, pick, saveCsv } = window.pincite

export function onCoreEvent(listener: (event: CoreEvent) => void): void {
  window.pincite.listen((message) => message.type === 'broadcast' && listener(message.event))
}

export const fileName = (path: string) => path.split(/[\\/]/).at(-1) ?? path
