import { ListChecks, MessageSquare, Table2 } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { ChatPane } from './chat/ChatPane'
import { CheckPane } from './check/CheckPane'
import { TablePane } from './table/TablePane'

const TOOLS = [
  { name: 'Ask', icon: MessageSquare, Pane: ChatPane },
  { name: 'Check', icon: ListChecks, Pane: CheckPane },
  { name: 'Table', icon: Table2, Pane: TablePane },
]

/** The three ways of putting questions to the documents. Each stays mounted, so that its work and draft are kept. */
export function WorkPane({ onTool }: { onTool(name: string): void }) {
  return (
    <Tabs.Root className="pane" defaultValue="Ask" onValueChange={onTool}>
      <Tabs.List className="bar tabs" aria-label="Tools">
        {TOOLS.map(({ name, icon: Icon }) => (
          <Tabs.Trigger key={name} className="tab" value={name}>
            <Icon /> {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {TOOLS.map(({ name, Pane }) => (
        <Tabs.Content key={name} className="tab-panel" value={name} tabIndex={-1} forceMount>
          <Pane />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  )
}
