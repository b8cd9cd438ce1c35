import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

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
