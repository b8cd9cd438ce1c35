import './app.css'
import { FilePlus2 } from 'lucide-react'
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels'
import { LibraryPane } from './library/LibraryPane'
import { importPaths } from './library/store'
import { Alerts } from './ui/Alerts'
import { useFileDrop } from './ui/useFileDrop'
import { ViewerPane } from './viewer/ViewerPane'
import { WorkPane } from './WorkPane'

const WORK_WIDTH = { usual: '31%', table: '48%' }

export function App() {
  const work = usePanelRef()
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
        <Panel panelRef={work} defaultSize={WORK_WIDTH.usual} minSize={340}>
          <WorkPane onTool={(name) => work.current?.resize(name === 'Table' ? WORK_WIDTH.table : WORK_WIDTH.usual)} />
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
