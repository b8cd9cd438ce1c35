import { BookmarkPlus, Check, Copy, LoaderCircle, Paperclip, Pencil, Quote, RotateCw } from 'lucide-react'
import { memo, useState } from 'react'
import type { Turn } from '../../src-main/contract/answer'
import { fileName } from '../core'
import { say, t } from '../preferences'
import { Button } from '../ui/Button'
import { Callout } from '../ui/Callout'
import { IconButton } from '../ui/IconButton'
import { Progress } from '../ui/Progress'
import { AnswerView } from './AnswerView'
import { copyAnswer, keepAnswer } from './actions'
import { isSend } from './Composer'
import { SourceCards } from './SourceCards'
import { ask, discardTurn, type Pending } from './store'

type Props = { turn: Turn; canAsk: boolean; isLast: boolean }

function Question({ question, attachments }: Pick<Turn, 'question' | 'attachments'>) {
  return (
    <div className="question">
      {attachments.map((path) => (
        <span key={path} className="chip">
          <Paperclip />
          <span className="truncate">{fileName(path)}</span>
        </span>
      ))}
      <p dir="auto">{question}</p>
    </div>
  )
}

const takeFocus = (element: HTMLElement | null) => element?.focus()

function QuestionEditor({ turn, isLast, canAsk, onClose }: Props & { onClose(): void }) {
  const [text, setText] = useState(turn.question)
  const isReady = canAsk && text.trim() !== ''
  const send = () => {
    onClose()
    void ask(text.trim(), { replace: turn.id })
  }
  return (
    <div className="composer editor">
      <textarea
        ref={takeFocus}
        aria-label={t('Edit question')}
        dir="auto"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => (event.key === 'Escape' ? onClose() : isSend(event) && isReady && send())}
      />
      <div className="row end">
        {!isLast && <span className="muted fill">{t('The later questions will be removed.')}</span>}
        <Button onClick={onClose}>{t('Cancel')}</Button>
        <Button className="primary" disabled={!isReady} onClick={send}>
          {t('Ask again')}
        </Button>
      </div>
    </div>
  )
}

function Unanswered({ turn: { id, question, attachments, error, replaces }, canAsk }: Props) {
  const isModelFault = /^(?:ollama|server|model|prompt|network)_/.test(error?.code ?? '')
  // Files that were read are in the chat's scope by now.
  const again = { retry: id, attachments: /^(?:file|reader)_|^cancelled/.test(error?.code ?? '') ? attachments : [] }
  return (
    <Callout kind={error && error.code !== 'cancelled' ? 'error' : 'note'}>
      {error ? say(error.message) : t('This question was interrupted before it was answered.')}
      {replaces !== null && <p>{t('The answers above stay until a whole new one replaces them.')}</p>}
      <div className="row">
        <Button icon={RotateCw} disabled={!canAsk} onClick={() => ask(question, again)}>
          {t('Retry')}
        </Button>
        {isModelFault && (
          <Button icon={Quote} disabled={!canAsk} onClick={() => ask(question, { ...again, mode: 'quote' })}>
            {t('Quote instead')}
          </Button>
        )}
        <Button disabled={!canAsk} onClick={() => discardTurn(id)}>
          {t('Discard')}
        </Button>
      </div>
    </Callout>
  )
}

export const SavedTurn = memo((props: Props) => {
  const { turn, canAsk, isLast } = props
  const { id, question, answer } = turn
  const [editing, setEditing] = useState(false)
  const readAll = () => ask(question, { mode: 'whole', replace: isLast ? id : undefined })
  return (
    <article className="turn">
      {editing ? <QuestionEditor {...props} onClose={() => setEditing(false)} /> : <Question {...turn} />}
      {answer ? (
        <AnswerView answer={answer} isLatest={isLast} onReadAll={canAsk ? readAll : undefined} />
      ) : (
        <Unanswered {...props} />
      )}
      {answer && (
        <div className="turn-actions">
          <IconButton icon={Copy} label={t('Copy with citations')} onClick={() => copyAnswer(answer)} />
          <IconButton icon={BookmarkPlus} label={t('Keep as a note')} onClick={() => keepAnswer(id)} />
          <IconButton icon={Pencil} label={t('Edit question')} disabled={!canAsk} onClick={() => setEditing(true)} />
          {isLast && (
            <IconButton
              icon={RotateCw}
              label={t('Regenerate')}
              disabled={!canAsk}
              onClick={() => ask(question, { replace: id })}
            />
          )}
        </div>
      )}
    </article>
  )
})

export function PendingTurn({ pending }: { pending: Pending }) {
  const { steps, progress, evidence, text } = pending
  return (
    <article className="turn" aria-busy>
      <Question {...pending} />
      <ol className="steps muted" aria-label={t('Steps')}>
        {[...steps.entries()].map(([i, label]) => (
          <li key={i}>
            {i === steps.length - 1 ? <LoaderCircle className="spin" /> : <Check />}
            {say(label)}
          </li>
        ))}
      </ol>
      {progress && <Progress {...progress} />}
      <SourceCards label={t('Best source lines')} spans={evidence} />
      {text && (
        <p className="draft" dir="auto">
          {text}
        </p>
      )}
    </article>
  )
}
