import { Download, Ellipsis, Pencil, Trash2 } from 'lucide-react'
import type { ChatSummary } from '../../src-main/contract/answer'
import { t } from '../preferences'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { exportChat, removeChat, renameChat } from './actions'

export function ChatMenu({ chat, className }: { chat: ChatSummary; className?: string }) {
  const groups = () => [
    [{ label: t('Rename'), icon: Pencil, onSelect: () => renameChat(chat) }],
    [
      { label: t('Export as Markdown…'), icon: Download, onSelect: () => exportChat('md', chat.id) },
      { label: t('Export as Word…'), icon: Download, onSelect: () => exportChat('docx', chat.id) },
      { label: t('Export as PDF…'), icon: Download, onSelect: () => exportChat('pdf', chat.id) },
    ],
    [{ label: t('Delete'), icon: Trash2, onSelect: () => removeChat(chat) }],
  ]
  return (
    <Menu groups={groups}>
      <IconButton icon={Ellipsis} label={t('Actions for {}', chat.title)} className={className} />
    </Menu>
  )
}
