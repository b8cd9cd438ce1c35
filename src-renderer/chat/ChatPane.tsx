import './chat.css'
import { MessageSquareQuote, SquarePen } from 'lucide-react'
import { useLayoutEffect, useRef } from 'react'
import { t } from '../preferences'
import { useLibrary } from '../state/library'
import { IconButton } from '../ui/IconButton'
import { ChatMenu } from './ChatMenu'
import { Composer } from './Composer'
import { ask, newChat, pendingHere, useChats } from './store'
import { PendingTurn, SavedTurn } from './Turns'

const AT_BOTTOM_PIXELS = 60
/** What to ask of each sample document, in its own language. */
const SAMPLE_QUESTIONS = {
  'supply-agreement.pdf': 'What interest is charged on late payments?',
  '房屋租赁合同.md': '押金什么时候退还？',
}

function EmptyChat() {
  const documents = useLibrary((library) => library.documents)
  const questions = Object.entries(SAMPLE_QUESTIONS).filter(([name]) =>
    documents?.some(({ doc, path }) => doc === name && path === null),
  )
  return (
    <div className="empty">
      <MessageSquareQuote />
      <p>{t('Ask about all your documents, or tick some in the library. Click a citation to see its lines.')}</p>
      {questions.map(([, question]) => (
        <button key={question} type="button" className="suggestion" onClick={() => ask(question)}>
          {question}
        </button>
      ))}
    </div>
  )
}

export function ChatPane() {
  const current = useChats((chats) => chats.current)
  const pending = useChats(pendingHere)
  const turns = pending?.earlier ?? current?.turns ?? []
  const last = turns.findLast(({ replaces }) => replaces === null)
  const log = useRef<HTMLDivElement>(null)
  const following = useRef(true)
  // The chat follows the answer as it grows, unless the user has scrolled up to read.
  useLayoutEffect(() => {
    if (pending?.steps.length === 0 || !current) following.current = true
    if (following.current) log.current?.scrollTo({ top: log.current.scrollHeight })
  }, [pending, current])

  return (
    <section className="pane chat" aria-label={t('Chat')}>
      <header className="bar">
        <h2 className="bar-title truncate">{current?.title ?? t('New chat')}</h2>
        {current && <ChatMenu chat={current} />}
        <IconButton icon={SquarePen} label={t('New chat')} onClick={newChat} />
      </header>
      <div
        className="scroll turns"
        role="log"
        ref={log}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < AT_BOTTOM_PIXELS
        }}
      >
        {turns.map((turn) => (
          <SavedTurn key={turn.id} turn={turn} canAsk={!pending} isLast={turn === last} />
        ))}
        {pending && <PendingTurn pending={pending} />}
        {turns.length === 0 && !pending && <EmptyChat />}
      </div>
      <Composer />
    </section>
  )
}
