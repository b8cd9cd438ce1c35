import { create } from 'zustand'
import { toProblem } from '../../src-main/contract/errors'
import { Callout } from './Callout'

const useAlerts = create<{ messages: string[] }>(() => ({ messages: [] }))

/** Shows an error that has no place of its own in the window. */
export function report(error: unknown): void {
  const { code, message } = toProblem(error)
  if (code !== 'cancelled') useAlerts.setState(({ messages }) => ({ messages: [...new Set([...messages, message])] }))
}

export function Alerts() {
  const { messages } = useAlerts()
  const dismiss = (message: string) => useAlerts.setState({ messages: messages.filter((other) => other !== message) })
  return (
    <div className="alerts">
      {messages.map((message) => (
        <Callout key={message} kind="error">
          {message}
          <div className="row">
            <button type="button" className="button" onClick={() => dismiss(message)}>
              Dismiss
            </button>
          </div>
        </Callout>
      ))}
    </div>
  )
}
