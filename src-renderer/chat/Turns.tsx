import { Check, LoaderCircle, Paperclip, Quote, RotateCw } from 'lucide-react'
import type { Turn } from '../../src-main/contract/answer'
import { fileName } from '../core'
import { Callout } from '../ui/Callout'
import { Progress } from '../ui/Progress'
import { AnswerView } from './AnswerView'
import { SourceCards } from './SourceCards'
import { ask, type Pending } from './store'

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

function Unanswered({ turn: { id, question, attachments, error }, canRetry }: { turn: Turn; canRetry: boolean }) {
  const isModelFault = /^(?:ollama|model|prompt|network)_/.test(error?.code ?? '')
  // Files that were read are in the chat's scope by now.
  const unread = /^(?:file|reader)_|^cancelled/.test(error?.code ?? '') ? attachments : []
  return (
    <Callout kind={error && error.code !== 'cancelled' ? 'error' : 'note'}>
      {error?.message ?? 'This question was interrupted before it was answered.'}
      <div className="row">
        <button type="button" className="button" disabled={!canRetry} onClick={() => ask(question, unread, 'auto', id)}>
          <RotateCw /> Retry
        </button>
        {isModelFault && (
          <button
            type="button"
            className="button"
            disabled={!canRetry}
            onClick={() => ask(question, unread, 'quote', id)}
          >
            <Quote /> Quote instead
          </button>
        )}
      </div>
    </Callout>
  )
}

export function SavedTurn({ turn, canRetry }: { turn: Turn; canRetry: boolean }) {
  return (
    <article className="turn">
      <Question {...turn} />
      {turn.answer ? <AnswerView answer={turn.answer} /> : <Unanswered turn={turn} canRetry={canRetry} />}
    </article>
  )
}

export function PendingTurn({ pending }: { pending: Pending }) {
  const { steps, progress, evidence, text } = pending
  return (
    <article className="turn" aria-busy>
      <Question {...pending} />
      <ol className="steps muted" aria-label="Steps">
        {[...steps.entries()].map(([i, label]) => (
          <li key={i}>
            {i === steps.length - 1 ? <LoaderCircle className="spin" /> : <Check />}
            {label}
          </li>
        ))}
      </ol>
      {progress && <Progress {...progress} />}
      <SourceCards label="Best source lines" spans={evidence} />
      {text && (
        <p className="draft" dir="auto">
          {text}
        </p>
      )}
    </article>
  )
}
