import { create } from 'zustand'
import type { AgentSettings, TaskSummary } from '../../src-main/contract/agent'
import { toProblem } from '../../src-main/contract/errors'
import type { CallEvent } from '../../src-main/contract/events'
import type { Request } from '../../src-main/contract/methods'
import type { Notice } from '../../src-main/contract/notice'
import { call } from '../core'
import { report } from '../ui/Alerts'

const RESTART_MS = 2000

type Agent = {
  settings: AgentSettings | null
  /** Set while the server runs. */
  url: string | null
  error: Notice | null
  latestTask: TaskSummary | null
}

export const useAgent = create<Agent>(() => ({ settings: null, url: null, error: null, latestTask: null }))

let stopper = new AbortController()
let serving: Promise<unknown> = Promise.resolve()

function onEvent(event: CallEvent): void {
  if (event.type === 'serving') useAgent.setState({ url: event.url })
  if (event.type === 'task') useAgent.setState({ latestTask: event.task })
}

async function serve({ port, collections, webhookHosts }: AgentSettings, signal: AbortSignal): Promise<void> {
  try {
    await call('agent.serve', { port, collections, webhookHosts }, { signal, onEvent })
  } catch (error) {
    const { code, message } = toProblem(error)
    if (code === 'core_stopped') setTimeout(startAgent, RESTART_MS)
    else if (!signal.aborted) useAgent.setState({ error: message })
  }
  useAgent.setState({ url: null })
}

function apply(settings: AgentSettings): void {
  stopper.abort()
  stopper = new AbortController()
  const { signal } = stopper
  useAgent.setState({ settings, error: null })
  serving = serving.then(() => (settings.enabled && !signal.aborted ? serve(settings, signal) : undefined))
}

/** Runs the A2A server as the settings say, for as long as the window is open. */
export const startAgent = () =>
  call('agent.settings', {}).then((saved) => changesUnderWay === 0 && apply(saved), report)

let changesUnderWay = 0
let saving: Promise<unknown> = Promise.resolve()

/** A change shows at once. Only the last reply is taken, as an earlier one would undo the changes made since. */
export function configureAgent(change: Partial<Request<'agent.configure'>>): void {
  const { settings } = useAgent.getState()
  if (!settings) return
  const { newToken, ...chosen } = { ...settings, ...change }
  useAgent.setState({ settings: chosen })
  changesUnderWay++
  saving = saving.then(async () => {
    await call('agent.configure', { ...chosen, newToken }).catch(report)
    const saved = await call('agent.settings', {}).catch(report)
    if (--changesUnderWay === 0 && saved) apply(saved)
  })
}
