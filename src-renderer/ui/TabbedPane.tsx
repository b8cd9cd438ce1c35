import type { LucideIcon } from 'lucide-react'
import { Tabs } from 'radix-ui'
import type { ComponentType } from 'react'
import { t } from '../preferences'
import { Boundary } from './Boundary'

export type Page<Id> = { id: Id; label: string; icon: LucideIcon; Pane: ComponentType }
type Props<Id> = { label: string; pages: readonly Page<Id>[]; value: Id; onChange(id: Id): void }

/** Each page stays mounted, so that its work and its draft are kept. */
export function TabbedPane<Id extends string>({ label, pages, value, onChange }: Props<Id>) {
  return (
    <Tabs.Root className="pane fill" value={value} onValueChange={(id) => onChange(id as Id)}>
      <Tabs.List className="bar tabs" aria-label={label}>
        {pages.map(({ id, label: name, icon: Icon }) => (
          <Tabs.Trigger key={id} className="tab" value={id}>
            <Icon /> {t(name)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {pages.map(({ id, Pane }) => (
        <Tabs.Content key={id} className="tab-panel" value={id} tabIndex={-1} forceMount>
          <Boundary>
            <Pane />
          </Boundary>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  )
}
