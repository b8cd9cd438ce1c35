import './app.css'
import { FilePlus2 } from 'lucide-react'
import { useEffect } from 'react'
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels'
import { SelectionBar } from './chat/SelectionBar'
import { Palette } from './commands/Palette'
import { CompareView } from './compare/CompareView'
import { useLayout } from './layout'
import { DocumentDetails } from './library/DocumentDetails'
import { ReferenceDialog } from './library/ReferenceDialog'
import { HighlightButtons } from './notes/HighlightButtons'
import { NoteDialog } from './notes/NoteDialog'
import { localeOf, prefer, t, usePreferences } from './preferences'
import { SidePane } from './SidePane'
import { Settings } from './settings/Settings'
import { importPaths } from './state/imports'
import { CellPanel } from './table/CellPanel'
import { useTables } from './table/store'
import { UseSelectedLines } from './table/UseSelectedLines'
import { Alerts } from './ui/Alerts'
import { Questions } from './ui/Questions'
import { useFileDrop } from './ui/useFileDrop'
import { ViewerPane } from './viewer/ViewerPane'
import { WorkPane } from './WorkPane'

const TABLE_WIDTH_PERCENT = 48

function Panes() {
  const work = usePanelRef()
  const isTable = useLayout(({ tool }) => tool === 'table')
  const isWide = useLayout((layout) => layout.isWide) && isTable
  const hasChosenCell = useTables(({ chosen }) => chosen !== null)
  useEffect(() => {
    const before = isTable ? work.current?.getSize().asPercentage : undefined
    if (before === undefined || before >= TABLE_WIDTH_PERCENT) return undefined
    work.current?.resize(`${TABLE_WIDTH_PERCENT}%`)
    return () => work.current?.resize(`${before}%`)
  }, [isTable, work])

  return (
    <Group
      orientation="horizontal"
      className={isWide ? `wide ${hasChosenCell ? 'with-source' : ''}` : undefined}
      disabled={isWide}
      disableCursor
      defaultLayout={usePreferences.getState().layout ?? undefined}
      onLayoutChanged={(layout) => isTable || prefer({ layout })}
    >
      <Panel id="side" defaultSize="20%" minSize={236} maxSize={460}>
        <SidePane />
      </Panel>
      <Separator className="divider" aria-label={t('Resize')} />
      <Panel id="viewer" minSize={380}>
        <ViewerPane below={isWide && <CellPanel />}>
          <SelectionBar>
            <UseSelectedLines />
            <HighlightButtons />
          </SelectionBar>
        </ViewerPane>
      </Panel>
      <Separator className="divider" aria-label={t('Resize')} />
      <Panel id="work" panelRef={work} defaultSize="31%" minSize={340}>
        <WorkPane />
      </Panel>
    </Group>
  )
}

export function App() {
  const language = usePreferences(localeOf)
  const generation = useLayout((layout) => layout.generation)
  const { isOver, dropProps } = useFileDrop(importPaths)
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en'
  }, [language])
  return (
    <div key={language} className="app" {...dropProps}>
      <Panes key={generation} />
      {isOver && (
        <div className="drop-hint">
          <FilePlus2 />
          {t('Drop to add to the library, or on the message box to ask about it')}
        </div>
      )}
      <Settings />
      <DocumentDetails />
      <ReferenceDialog />
      <NoteDialog />
      <CompareView />
      <Palette />
      <Questions />
      <Alerts />
    </div>
  )
}
