import { Bot, Database, ScanText, ShieldCheck, SlidersHorizontal, Sparkles } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type SettingsPage, show, useLayout } from '../layout'
import { t } from '../preferences'
import { Dialog } from '../ui/Dialog'
import type { Page } from '../ui/TabbedPane'
import { AgentsPage } from './AgentsPage'
import { DataPage } from './DataPage'
import { GeneralPage } from './GeneralPage'
import { ModelsPage } from './ModelsPage'
import { PrivacyPage } from './PrivacyPage'
import { ReadingPage } from './ReadingPage'

const PAGES: Page<SettingsPage>[] = [
  { id: 'models', label: 'Models', icon: Sparkles, Pane: ModelsPage },
  { id: 'reading', label: 'Folders and scans', icon: ScanText, Pane: ReadingPage },
  { id: 'agents', label: 'Other agents', icon: Bot, Pane: AgentsPage },
  { id: 'data', label: 'Your data', icon: Database, Pane: DataPage },
  { id: 'privacy', label: 'Privacy', icon: ShieldCheck, Pane: PrivacyPage },
  { id: 'general', label: 'General', icon: SlidersHorizontal, Pane: GeneralPage },
]

export function Settings() {
  const page = useLayout(({ settings }) => settings)
  if (!page) return null
  return (
    <Dialog title={t('Settings')} className="settings" onClose={() => show({ settings: null })}>
      <Tabs.Root
        className="settings-body"
        orientation="vertical"
        value={page}
        onValueChange={(id) => show({ settings: id as SettingsPage })}
      >
        <Tabs.List aria-label={t('Settings')}>
          {PAGES.map(({ id, label, icon: Icon }) => (
            <Tabs.Trigger key={id} className="menu-item" value={id}>
              <Icon /> {t(label)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {PAGES.map(({ id, Pane }) => (
          <Tabs.Content key={id} className="scroll" value={id}>
            <Pane />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Dialog>
  )
}
