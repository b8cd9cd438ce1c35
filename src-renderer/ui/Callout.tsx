import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Notice } from '../../src-main/contract/notice'
import { say } from '../preferences'

const ICONS = { note: Info, warning: TriangleAlert, error: CircleAlert }

export function Callout({ kind = 'note', children }: { kind?: keyof typeof ICONS; children: ReactNode }) {
  const Icon = ICONS[kind]
  return (
    <div className={`callout ${kind}`} role={kind === 'error' ? 'alert' : 'note'}>
      <Icon />
      <div>{children}</div>
    </div>
  )
}

/** The core's notices or warnings, if there are any. */
export function Messages({ kind, messages }: { kind?: keyof typeof ICONS; messages: readonly Notice[] }) {
  return (
    messages.length > 0 && (
      <Callout kind={kind}>
        {[...new Set(messages.map(say))].map((message) => (
          <p key={message}>{message}</p>
        ))}
      </Callout>
    )
  )
}
