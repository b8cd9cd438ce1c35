import { create } from 'zustand'
import type { Status } from '../../src-main/contract/status'
import { call } from '../core'
import { refreshLibrary } from '../library/store'
import { report } from '../ui/Alerts'

/** `download` is the share done of a model that is being fetched. */
export const useStatus = create<{ status: Status | null; download: number | null }>(() => ({
  status: null,
  download: null,
}))

export const refreshStatus = () => call('status', {}).then((status) => useStatus.setState({ status }), report)

export const chooseChatModel = (chat: string | null) => call('models.choose', { chat }).then(refreshStatus, report)

export async function downloadSearchModels(): Promise<void> {
  useStatus.setState({ download: 0 })
  await call(
    'models.download',
    {},
    {
      onEvent: (event) => event.type === 'progress' && useStatus.setState({ download: event.done / event.total }),
    },
  ).catch(report)
  useStatus.setState({ download: null })
  await Promise.all([refreshStatus(), refreshLibrary().catch(report)])
}

export function startStatus(): void {
  // The user may have started Ollama or pulled a model meanwhile.
  window.addEventListener('focus', refreshStatus)
  void refreshStatus()
}
