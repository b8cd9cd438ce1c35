import './chat.css'
import { History, MessageSquare, MessageSquareQuote, SquarePen, Trash2 } from 'lucide-react'
import { useLayoutEffect, useRef, useState } from 'react'
import { Confirm } from '../ui/Confirm'
import { IconButton } from '../ui/IconButton'
import { Menu } from '../ui/Menu'
import { Composer } from './Composer'
import { newChat, openChat, removeChat, useChats } from './store'
import { PendingTurn, SavedTurn } from './Turns'

const AT_BOTTOM_PIXELS = 60

function ChatBar() {
  const { chats, current } = useChats()
  const [removing, setRemoving] = useState(false)
  return (
    <header className="bar">
      <h2 className="bar-title truncate">{current?.title ?? 'New chat'}</h2>
      {current && <IconButton icon={Trash2} label="Delete chat" onClick={() => setRemoving(true)} />}
      <Menu
        items={chats.map(({ id, title }) => ({
          key: id,
          label: title,
          icon: MessageSquare,
          onSelect: () => openChat(id),
        }))}
      >
        <IconButton icon={History} label="Earlier chats" disabled={chats.length === 0} />
      </Menu>
      <IconButton icon={SquarePen} label="New chat" onClick={newChat} />
      {removing && current && (
        <Confirm
          title="Delete this chat?"
          action="Delete"
          onConfirm={() => removeChat(current.id)}
          onClose={() => setRemoving(false)}
        >
          <p>Its questions and answers are deleted for good. The documents stay.</p>
        </Confirm>
      )}
    </header>
  )
}

export function ChatPane() {
  const { currentId, current, pending: anyPending } = useChats()
  const pending = anyPending?.chatId === currentId ? anyPending : null
  const turns = pending?.earlier ?? current?.turns ?? []
  const log = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  // The chat follows the answer as it grows, unless the user has scrolled up to read.
  useLayoutEffect(() => {
    if (pending?.steps.length === 0 || !current) following.current = true
    if (following.current) log.current?.scrollTo({ top: log.current.scrollHeight })
  }, [pending, current])

  return (
    <section className="pane chat" aria-label="Chat">
      <ChatBar />
      <div
        className="scroll turns"
        role="log"
        ref={log}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < AT_BOTTOM_PIXELS
        }}
      >
        {turns.map((turn) => (
          <SavedTurn key={turn.id} turn={turn} canRetry={!anyPending} />
        ))}
        {pending && <PendingTurn pending={pending} />}
        {turns.length === 0 && !pending && (
          <div className="empty">
            <MessageSquareQuote />
            <p>Ask about all your documents, or tick some in the library. Click a citation to see its lines.</p>
          </div>
        )}
      </div>
      <Composer />
    </section>
  )
}
