import './cited-text.css'
import { HoverCard } from 'radix-ui'
import { type ClipboardEvent, Fragment, memo, useState } from 'react'
import type { Answer, Checked, Sentence } from '../../src-main/contract/answer'
import type { Citation } from '../../src-main/contract/document'
import { caveatsOf, hasState } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { Blocks } from '../ui/Blocks'
import { openSpan, useViewer } from '../viewer/store'
import { labelList, referenceList } from './actions'
import { SourcePlace } from './SourceCards'
import { MarginMark } from './Verdicts'

/** A sum over a sheet cites hundreds of rows. */
const MARKERS_AT_FIRST = 5

function CitationLink({ citation }: { citation: Citation }) {
  const isFollowed = useViewer(({ followed }) => followed === citation)
  return (
    <HoverCard.Root openDelay={120} closeDelay={80}>
      <HoverCard.Trigger asChild>
        <button
          type="button"
          className="citation"
          aria-label={t('Citation {}', citation.n)}
          aria-disabled={citation.removed}
          aria-current={isFollowed}
          onClick={() => citation.removed || openSpan(citation)}
        >
          {citation.n}
        </button>
      </HoverCard.Trigger>
      <HoverCard.Portal>
        <HoverCard.Content className="floating source-card preview" role="tooltip" sideOffset={6} collisionPadding={10}>
          <span className="source-quote" dir="auto">
            {citation.quote}
          </span>
          <SourcePlace span={citation} />
          {citation.removed && <span className="muted">{t('From a document that has been removed.')}</span>}
        </HoverCard.Content>
      </HoverCard.Portal>
    </HoverCard.Root>
  )
}

type EndProps = { sentence: Sentence; citations: readonly Citation[] }

/** Drawn again only for a new verdict, as a long draft gets hundreds of them one after the other. */
const SentenceEnd = memo(
  function SentenceEnd({ sentence, citations }: EndProps) {
    const cited = sentence.citations.flatMap((number) => citations[number - 1] ?? [])
    const [isOpen, setOpen] = useState(false)
    const shown = isOpen || cited.length <= MARKERS_AT_FIRST + 1 ? cited : cited.slice(0, MARKERS_AT_FIRST)
    return (
      <>
        {cited.length > 0 && (
          <span className={shown.length > MARKERS_AT_FIRST + 1 ? 'markers many' : 'markers'}>
            {'\u00a0['}
            {shown.map((citation, i) => (
              <Fragment key={citation.n}>
                {i > 0 && ', '}
                <CitationLink citation={citation} />
              </Fragment>
            ))}
            {shown !== cited && (
              <button
                type="button"
                className="citation"
                aria-label={t('Show all {} citations', cited.length)}
                onClick={() => setOpen(true)}
              >
                {`\u00a0+${cited.length - shown.length}`}
              </button>
            )}
            ]
          </span>
        )}
        {hasState(sentence) && <MarginMark sentence={sentence} cited={cited} />}
        <span className="sentence-end" />
      </>
    )
  },
  (before, after) => before.sentence === after.sentence,
)

type Props = Checked & Partial<Pick<Answer, 'coverage'>>

/** Checked sentences with their markers: [1], or [2, 3]. */
export function CitedText({ blocks, sentences, citations, notices, coverage = null }: Props) {
  const after = (n: number) => {
    const sentence = sentences[n - 1]
    return sentence && <SentenceEnd sentence={sentence} citations={citations} />
  }
  function copyWithCitations(event: ClipboardEvent<HTMLElement>) {
    const selection = getSelection()
    const copied = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-line]')].filter((line) =>
      selection?.containsNode(line, true),
    )
    const chosen = copied.flatMap((line) => sentences[Number(line.dataset.line) - 1] ?? [])
    const numbers = chosen.flatMap((sentence) => sentence.citations)
    const references = referenceList(citations.filter(({ n }) => numbers.includes(n)))
    const additions = [
      references,
      labelList(chosen).join('\n'),
      caveatsOf({ coverage, notices }).map(say).join('\n'),
    ].filter(Boolean)
    if (additions.length === 0) return
    event.preventDefault()
    event.clipboardData.setData('text/plain', [String(selection), ...additions].join('\n\n'))
  }
  return (
    <div className="with-margin" onCopy={copyWithCitations}>
      <Blocks
        blocks={blocks}
        lines={sentences}
        classOf={(n) => `sentence ${sentences[n - 1]?.support}`}
        after={after}
      />
    </div>
  )
}
