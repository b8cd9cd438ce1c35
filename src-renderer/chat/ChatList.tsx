import { LoaderCircle } from 'lucide-react'
import { useState } from 'react'
import type { ChatSummary } from '../../src-main/contract/answer'
import { useLayout } from '../layout'
import { t, timeFormat } from '../preferences'
import { SearchField } from '../ui/SearchField'
import { useCall } from '../ui/useCall'
import { VirtualList } from '../ui/VirtualList'
import { ChatMenu } from './ChatMenu'
import { openChat, useChats } from './store'

function When({ chat }: { chat: ChatSummary }) {
  const isUnderWay = useChats(({ pending }) => pending[chat.id] !== undefined)
  if (!isUnderWay)
    return [chat.isCheck && t('Saved check'), timeFormat().format(chat.updatedAt)].filter(Boolean).join(' · ')
  return (
    <span className="under-way">
      <LoaderCircle className="spin" /> {t('Answering…')}
    </span>
  )
}

export function ChatList() {
  const [text, setText] = useState('')
  const all = useChats(({ chats }) => chats)
  const chatId = useChats((state) => state.currentId)
  const currentId = useLayout(({ tool, check }) => (tool === 'check' ? check : chatId))
  const shown = useCall('chats.list', text.trim() ? { text } : null, all) ?? all
  return (
    <div className="pane">
      <div className="side-tools">
        <SearchField id="chat-search" label={t('Search chats')} value={text} onChange={setText} />
      </div>
      {shown.length === 0 ? (
        <p className="empty muted">{text ? t('Nothing matches.') : t('No chats yet')}</p>
      ) : (
        <VirtualList label={t('Chats')} items={shown} rowHeight={50} keyOf={({ id }) => id}>
          {(chat) => (
            <div className="library-row" aria-current={chat.id === currentId}>
              <button type="button" className="library-entry" onClick={() => openChat(chat.id)}>
                <span className="truncate library-name">{chat.title}</span>
                <span className="muted">
                  <When chat={chat} />
                </span>
              </button>
              <ChatMenu chat={chat} className="on-hover" />
            </div>
          )}
        </VirtualList>
      )}
    </div>
  )
}
