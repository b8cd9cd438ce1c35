import { Highlighter, LibraryBig, MessagesSquare, Search } from 'lucide-react'
import { ChatList } from './chat/ChatList'
import { show, useLayout } from './layout'
import { LibraryPane } from './library/LibraryPane'
import { NotesPane } from './notes/NotesPane'
import { t } from './preferences'
import { SearchPane } from './search/SearchPane'
import { ModelStatus } from './settings/ModelStatus'
import { DamageNotice } from './settings/Repair'
import { TabbedPane } from './ui/TabbedPane'

const Library = () => (
  <LibraryPane>
    <DamageNotice />
  </LibraryPane>
)

const PAGES = [
  { id: 'library', label: 'Library', icon: LibraryBig, Pane: Library },
  { id: 'search', label: 'Search', icon: Search, Pane: SearchPane },
  { id: 'chats', label: 'Chats', icon: MessagesSquare, Pane: ChatList },
  { id: 'notes', label: 'Notes', icon: Highlighter, Pane: NotesPane },
] as const

export function SidePane() {
  const side = useLayout((layout) => layout.side)
  return (
    <nav className="pane side" aria-label={t('Library')}>
      <h1 className="unseen">Pincite</h1>
      <TabbedPane label={t('Library')} pages={PAGES} value={side} onChange={(id) => show({ side: id })} />
      <ModelStatus />
    </nav>
  )
}
