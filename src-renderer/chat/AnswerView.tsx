import { Quote, SearchX } from 'lucide-react'
import type { Answer } from '../../src-main/contract/answer'
import { describeCoverage } from '../../src-main/contract/wording'
import { Callout } from '../ui/Callout'
import { openSpan } from '../viewer/store'
import { CitedText } from './CitedText'
import { SourceCards, SourcePlace } from './SourceCards'

const LISTED_SOURCES = 6

export function AnswerView({ answer }: { answer: Answer }) {
  const { status, mode, model, citations, nearest, notices, coverage } = answer
  const isQuotation = mode === 'quote' && citations.length > 0
  return (
    <>
      {isQuotation && (
        <h3 className="eyebrow">
          <Quote /> Quotation from the documents
        </h3>
      )}
      {status === 'not_found' && (
        <h3 className="eyebrow">
          <SearchX /> Not found
        </h3>
      )}
      <div className={isQuotation ? 'answer quotation' : 'answer'}>
        <CitedText {...answer} />
      </div>
      {citations.length > 0 && citations.length <= LISTED_SOURCES && (
        <ol className="sources" aria-label="Sources">
          {citations.map((citation) => (
            <li key={citation.n}>
              <button type="button" disabled={citation.removed} onClick={() => openSpan(citation)}>
                <span className="source-number">{citation.n}</span>
                <SourcePlace span={citation} />
                {citation.removed && <span className="muted">removed</span>}
              </button>
            </li>
          ))}
        </ol>
      )}
      <SourceCards label="Nearest text, which is not an answer" spans={nearest} />
      {coverage && coverage.leftOut.length > 0 && <Callout kind="warning">{coverage.leftOut.join(' ')}</Callout>}
      {notices.length > 0 && <Callout>{notices.join(' ')}</Callout>}
      {coverage && (
        <details className="muted coverage">
          <summary>{describeCoverage(coverage)}</summary>
          <p>Searched for: {coverage.query}</p>
          {model && mode !== 'quote' && <p>Written by {model}, then checked against the lines.</p>}
        </details>
      )}
    </>
  )
}
