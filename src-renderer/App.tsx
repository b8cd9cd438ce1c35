import './app.css'
import { FilePlus2 } from 'lucide-react'
import { Group, Panel, Separator } from 'react-resizable-panels'
import { ChatPane } from './chat/ChatPane'
import { LibraryPane } from './library/LibraryPane'
import { importPaths } from './library/store'
import { Alerts } from './ui/Alerts'
import { useFileDrop } from './ui/useFileDrop'
import { ViewerPane } from './viewer/ViewerPane'

export function App() {
  const { isOver, dropProps } = useFileDrop(importPaths)
  return (
    <div className="app" {...dropProps}>
      <Group orientation="horizontal" disableCursor>
        <Panel defaultSize="19%" minSize={210} maxSize={420}>
          <LibraryPane />
        </Panel>
        <Separator className="divider" />
        <Panel minSize={360}>
          <ViewerPane />
        </Panel>
        <Separator className="divider" />
        <Panel defaultSize="31%" minSize={340}>
          <ChatPane />
        </Panel>
      </Group>
      {isOver && (
        <div className="drop-hint">
          <FilePlus2 />
          Drop to add to the library, or on the message box to ask about it
        </div>
      )}
      <Alerts />
    </div>
  )
}
