import { X } from 'lucide-react'
import { create } from 'zustand'
import { toProblem } from '../../src-main/contract/errors'
import { distinctNotices, type Notice } from '../../src-main/contract/notice'
import { shell } from '../core'
import { say, t } from '../preferences'
import { Callout } from './Callout'
import { IconButton } from './IconButton'

const NOTE_MS = 2500

const useAlerts = create<{ errors: Notice[]; note: string | null }>(() => ({ errors: [], note: null }))

/** Shows an error that has no place of its own in the window. */
export function report(error: unknown): void {
  const { code, message } = toProblem(error)
  // A damaged library has a notice of its own.
  if (code !== 'cancelled' && code !== 'library_damaged')
    useAlerts.setState(({ errors }) => ({ errors: distinctNotices([...errors, message]) }))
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
      {errors.map((message) => (
        <Callout key={JSON.stringify(message)} kind="error">
          <div className="row unwrapped">
            <span className="fill">{say(message)}</span>
            <IconButton
              icon={X}
              label={t('Dismiss')}
              onClick={() => useAlerts.setState({ errors: errors.filter((other) => other !== message) })}
            />
          </div>
        </Callout>
      ))}
      {note && <p className="toast">{note}</p>}
    </div>
  )
}
