import { create } from 'zustand'
import type { CallOptions } from '../../src-main/contract/methods'
import { verbatim } from '../../src-main/contract/notice'
import type { Recommendation, Status } from '../../src-main/contract/status'
import { call, onFailure } from '../core'
import { clearErrors, report } from '../ui/Alerts'
import type { Work } from '../ui/Progress'
import { refreshLibrary, useLibrary } from './library'

/** Something that takes a while. One that was stopped keeps its place, and has no `stop`. */
export type Job = Work & { stop: (() => void) | null }

export const useStatus = create<{ status: Status | null; jobs: Record<string, Job | undefined> }>(() => ({
  status: null,
  jobs: {},
}))

export const refreshStatus = () => call('status', {}).then((status) => useStatus.setState({ status }), report)

/** Does a change of settings, and shows its effect. It goes on if the settings are closed. Resolves to whether it was done. */
export async function runJob(name: string, work: (options: CallOptions) => Promise<unknown>): Promise<boolean> {
  const stopper = new AbortController()
  const set = (job: Job | undefined) => useStatus.setState(({ jobs }) => ({ jobs: { ...jobs, [name]: job } }))
  let job: Job = {
    label: verbatim(''),
    done: 0,
    total: 0,
    ...useStatus.getState().jobs[name],
    stop: () => stopper.abort(),
  }
  set(job)
  const onEvent: CallOptions['onEvent'] = (event) => {
    if (event.type !== 'progress' || event.total === 0) return
    job = { ...job, ...event }
    set(job)
  }
  const isDone = await work({ signal: stopper.signal, onEvent }).then(
    () => true,
    (error) => {
      report(error)
      return false
    },
  )
  await Promise.all([refreshStatus(), refreshLibrary().catch(report)])
  set(isDone || job.done === 0 ? undefined : { ...job, stop: null })
  return isDone
}

/** Gets a model, chooses it and times it. */
export async function downloadRecommended({ name, engine, role }: Recommendation): Promise<void> {
  let saved = name
  const isDone =
    engine === 'builtin'
      ? await runJob('chat', async (options) => {
          // The machine may be timed only now, and be given another size.
          saved = (await call('models.download', { pack: 'chat' }, options)).names[0] ?? name
        })
      : await runJob(name, (options) => call('models.pull', { name }, options))
  if (!isDone) return
  await runJob('choose', () => call('models.choose', { [role]: saved }))
  await runJob(`measure ${saved}`, (options) => call('models.measure', { name: saved }, options))
}

const SERVER_FAULT = /^(?:ollama|server)_unreachable$/
const POLL_MS = 5000

const usesServer = ({ writer, installed, models }: Status) =>
  (writer !== null && writer.engine !== 'builtin') ||
  installed.some(({ name, engine }) => name === models.embed && engine !== 'builtin')

const reachableIn = (status: Status | null) => status?.servers.filter(({ reachable }) => reachable).length ?? 0

/** A server can stop or return while the window is in front. One that has never been in use is left alone. */
function followServers(): void {
  let hasBeenUsed = false
  onFailure(({ code }) => {
    hasBeenUsed ||= SERVER_FAULT.test(code)
  })
  useStatus.subscribe(({ status }, before) => {
    hasBeenUsed ||= status !== null && usesServer(status)
    if (!before.status || reachableIn(status) <= reachableIn(before.status)) return
    clearErrors(({ code }) => SERVER_FAULT.test(code))
    if (useLibrary.getState().indexingError) call('library.index', {}).catch(() => {})
  })
  async function poll(): Promise<void> {
    const isWanted = (hasBeenUsed || useLibrary.getState().indexingError !== null) && !document.hidden
    // Whatever the user asks next reports a failure.
    if (isWanted)
      await call('status', {}).then(
        (status) => useStatus.setState({ status }),
        () => {},
      )
    setTimeout(poll, POLL_MS)
  }
  void poll()
}

export function startStatus(): void {
  // The user may have started Ollama or pulled a model meanwhile.
  window.addEventListener('focus', refreshStatus)
  useLibrary.subscribe(({ documents, incoming }, before) => {
    if (incoming.size === 0 && documents?.length !== before.documents?.length) void refreshStatus()
  })
  followServers()
  void refreshStatus()
}
