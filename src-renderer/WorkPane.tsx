import { ListChecks, MessageSquare, Table2 } from 'lucide-react'
import { ChatPane } from './chat/ChatPane'
import { CheckPane } from './check/CheckPane'
import { show, useLayout } from './layout'
import { t } from './preferences'
import { TablePane } from './table/TablePane'
import { TabbedPane } from './ui/TabbedPane'

const TOOLS = [
  { id: 'ask', label: 'Ask', icon: MessageSquare, Pane: ChatPane },
  { id: 'check', label: 'Check', icon: ListChecks, Pane: CheckPane },
  { id: 'table', label: 'Table', icon: Table2, Pane: TablePane },
] as const

/** The three ways of putting questions to the documents. */
export function WorkPane() {
  const tool = useLayout((layout) => layout.tool)
  return (
    <aside className="pane" aria-label={t('Tools')}>
      <TabbedPane label={t('Tools')} pages={TOOLS} value={tool} onChange={(id) => show({ tool: id })} />
    </aside>
  )
}
