import { Command } from 'cmdk'
import { FileText, MessageSquare } from 'lucide-react'
import { useState } from 'react'
import { commandList } from '../../src-main/contract/commands'
import { openChat, useChats } from '../chat/store'
import { show, useLayout } from '../layout'
import { t } from '../preferences'
import { labelOf } from '../state/labels'
import { useLibrary } from '../state/library'
import { Dialog } from '../ui/Dialog'
import { openDocument } from '../viewer/store'
import { ACTIONS, IS_MAC } from './commands'

const MATCHES_SHOWN = 8

const close = () => show({ palette: false })

function Choices() {
  const [text, setText] = useState('')
  const words = text.toLowerCase().split(/\s+/)
  const matches = (name: string) => words.every((word) => name.toLowerCase().includes(word))
  const documents = (useLibrary.getState().documents ?? [])
    .filter(({ doc, paper }) => matches(`${doc} ${paper?.title ?? ''}`))
    .slice(0, MATCHES_SHOWN)
  const chats = useChats
    .getState()
    .chats.filter(({ title }) => matches(title))
    .slice(0, MATCHES_SHOWN)
  const commands = commandList.filter(({ id, label }) => id !== 'palette' && matches(`${label} ${t(label)}`))
  const run = (action: () => unknown) => () => {
    close()
    setTimeout(action)
  }
  return (
    <Command label={t('Command palette…')} shouldFilter={false} loop>
      <Command.Input value={text} onValueChange={setText} placeholder={t('Type a command, a document or a chat')} />
      <Command.List label={t('Results')}>
        <Command.Empty>{t('Nothing matches.')}</Command.Empty>
        {commands.map(({ id, label, keys }) => (
          <Command.Item key={id} value={id} className="menu-item" onSelect={run(ACTIONS[id])}>
            <span className="fill">{t(label)}</span>
            {keys && <kbd>{keys.replace('CmdOrCtrl+', IS_MAC ? '⌘' : 'Ctrl+')}</kbd>}
          </Command.Item>
        ))}
        {documents.map(({ docId, doc }) => (
          <Command.Item key={docId} value={docId} className="menu-item" onSelect={run(() => openDocument(docId))}>
            <FileText /> <span className="truncate">{labelOf({ docId, doc })}</span>
          </Command.Item>
        ))}
        {chats.map(({ id, title }) => (
          <Command.Item key={id} value={`chat ${id}`} className="menu-item" onSelect={run(() => openChat(id))}>
            <MessageSquare /> <span className="truncate">{title}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  )
}

export function Palette() {
  const isOpen = useLayout(({ palette }) => palette)
  return (
    isOpen && (
      <Dialog title={t('Command palette…')} className="palette" onClose={close}>
        <Choices />
      </Dialog>
    )
  )
}
