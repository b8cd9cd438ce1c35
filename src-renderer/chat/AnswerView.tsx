import { BookOpenText, Quote, SearchX } from 'lucide-react'
import type { Answer } from '../../src-main/contract/answer'
import { t } from '../preferences'
import { useStatus } from '../state/status'
import { Button } from '../ui/Button'
import { Messages } from '../ui/Callout'
import { openSpan } from '../viewer/store'
import { CitedText } from './CitedText'
import { CoverageView } from './CoverageView'
import { Findings } from './Findings'
import { SourceCards, SourcePlace } from './SourceCards'

const LISTED_SOURCES = 6

/** `onReadAll` asks again, of the whole text. Advice on getting a chat model stands under the latest answer alone. */
type Props = { answer: Answer; isLatest?: boolean; onReadAll?: () => void }

export function AnswerView({ answer, isLatest = false, onReadAll }: Props) {
  const { status, mode, model, citations, nearest, notices, coverage, absence } = answer
  const hasModel = useStatus((state) => Boolean(state.status?.models.chat))
  const isQuotation = mode === 'quote' && citations.length > 0
  return (
    <>
      {isQuotation && (
        <h3 className="eyebrow">
          <Quote /> {t('Quotation from the documents')}
        </h3>
      )}
      {status === 'not_found' && (
        <h3 className="eyebrow">
          <SearchX /> {absence === 'whole' ? t('Not there') : t('Not found')}
        </h3>
      )}
      <div className={isQuotation ? 'answer quotation' : 'answer'}>
        <CitedText {...answer} />
      </div>
      <Findings {...answer} />
      {citations.length > 0 && citations.length <= LISTED_SOURCES && (
        <ol className="sources" aria-label={t('Sources')}>
          {citations.map((citation) => (
            <li key={citation.n}>
              <button type="button" disabled={citation.removed} onClick={() => openSpan(citation)}>
                <span className="source-number">{citation.n}</span>
                <SourcePlace span={citation} withWords />
                {citation.removed && <span className="muted">{t('Removed')}</span>}
              </button>
            </li>
          ))}
        </ol>
      )}
      <SourceCards label={t('Nearest text, which is not an answer')} spans={nearest} />
      {absence === 'passages' && mode !== 'whole' && hasModel && onReadAll && (
        <Button icon={BookOpenText} className="read-everything" onClick={onReadAll}>
          {t('Read everything')}
        </Button>
      )}
      <Messages kind="warning" messages={coverage?.leftOut ?? []} />
      <Messages messages={notices.filter(({ code }) => isLatest || !code.startsWith('setUp.'))} />
      {coverage && <CoverageView coverage={coverage} writer={mode === 'quote' ? null : model} />}
    </>
  )
}
