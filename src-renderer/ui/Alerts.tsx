import { X } from 'lucide-react'
import { create } from 'zustand'
import { type Problem, toProblem } from '../../src-main/contract/errors'
import { onSuccess, requestOf, shell } from '../core'
import { say, t } from '../preferences'
import { Callout } from './Callout'
import { IconButton } from './IconButton'

const NOTE_MS = 2500

type Alert = Problem & { request: string | undefined }

const useAlerts = create<{ errors: Alert[]; note: string | null }>(() => ({ errors: [], note: null }))

/** Takes down the errors whose cause has gone. */
export function clearErrors(isOver: (alert: Alert) => boolean): void {
  const { errors } = useAlerts.getState()
  if (errors.some(isOver)) useAlerts.setState({ errors: errors.filter((alert) => !isOver(alert)) })
}

onSuccess((request) => clearErrors((alert) => alert.request === request))

/** Shows an error that has no place of its own in the window. It goes when the same request succeeds. */
export function report(error: unknown): void {
  const problem = toProblem(error)
  // A damaged library has a notice of its own.
  if (problem.code === 'cancelled' || problem.code === 'library_damaged') return
  clearErrors(({ message }) => JSON.stringify(message) === JSON.stringify(problem.message))
  useAlerts.setState(({ errors }) => ({ errors: [...errors, { ...problem, request: requestOf(error) }] }))
}

/** Says briefly that something was done. */
export function confirmDone(note: string): void {
  useAlerts.setState({ note })
  setTimeout(() => useAlerts.getState().note === note && useAlerts.setState({ note: null }), NOTE_MS)
}

export const copy = (text: string) => shell({ action: 'copy', text }).then(() => confirmDone(t('Copied')), report)

export function Alerts() {
  const { errors, note } = useAlerts()
  return (
    <div className="alerts" aria-live="polite">
      {errors.map(({ message }) => (
        <Callout key={JSON.stringify(message)} kind="error">
          <div className="row unwrapped">
            <span className="fill">{say(message)}</span>
            <IconButton
              icon={X}
              label={t('Dismiss')}
              onClick={() => clearErrors((other) => other.message === message)}
            />
          </div>
        </Callout>
      ))}
      {note && <p className="toast">{note}</p>}
    </div>
  )
}
