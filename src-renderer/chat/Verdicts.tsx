import './verdicts.css'
import { Calculator, Check, CircleAlert, CircleDashed, CircleX, Equal, Minus } from 'lucide-react'
import { HoverCard } from 'radix-ui'
import type { Sentence } from '../../src-main/contract/answer'
import type { Citation } from '../../src-main/contract/document'
import { literally } from '../../src-main/contract/patterns'
import { labelOf } from '../../src-main/contract/wording'
import { say, t } from '../preferences'
import { openSpan } from '../viewer/store'
import { SourcePlace } from './SourceCards'

const ICONS = { supported: Check, partial: CircleAlert, unsupported: CircleX, unchecked: Minus }
const ICONS_BY_REASON = { computed: Calculator, words_match: Equal, not_reached: CircleDashed }

/** A sum over a sheet has too many to set beside it. */
const MOST_SOURCES = 8

type Props = { sentence: Sentence; cited: readonly Citation[] }

function StateIcon({ sentence: { support, reason } }: Pick<Props, 'sentence'>) {
  const Icon = ICONS_BY_REASON[reason as keyof typeof ICONS_BY_REASON] ?? ICONS[support]
  return <Icon />
}

function Marked({ text, words = [] }: { text: string; words?: readonly string[] }) {
  const wanted = words
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map(literally)
  if (wanted.length === 0) return text
  const pieces = text.split(new RegExp(`(?<![a-z\\d])(${wanted.join('|')})(?![a-z\\d])`, 'i'))
  return [...pieces.entries()].map(([i, piece]) => (i % 2 === 1 ? <mark key={i}>{piece}</mark> : piece))
}

function Reason({ sentence }: Pick<Props, 'sentence'>) {
  return (
    <p className={`reason ${sentence.support}`}>
      <StateIcon sentence={sentence} />
      <span>
        <strong>{t(labelOf(sentence))}</strong> {sentence.note && say(sentence.note)}
      </span>
    </p>
  )
}

function SourceLines({ sentence, citation }: { sentence: Sentence; citation: Citation }) {
  return (
    <>
      <span className="source-quote" dir="auto">
        <Marked text={citation.quote} words={sentence.differing?.source} />
      </span>
      <SourcePlace span={citation} />
    </>
  )
}

/** A sentence's state, in the margin. Its shape tells it as well as its colour, and its reason is a hover away. */
export function MarginMark({ sentence, cited }: Props) {
  const first = cited.find(({ removed }) => !removed)
  return (
    <HoverCard.Root openDelay={120} closeDelay={80}>
      <HoverCard.Trigger asChild>
        <button
          type="button"
          className={`margin-mark ${sentence.support}`}
          aria-label={[t(labelOf(sentence)), sentence.note && say(sentence.note)].filter(Boolean).join('. ')}
          // The citation beside it is the keyboard's way to a supported sentence's source.
          tabIndex={sentence.note ? 0 : -1}
          onClick={() => first && openSpan(first)}
        >
          <StateIcon sentence={sentence} />
        </button>
      </HoverCard.Trigger>
      <HoverCard.Portal>
        <HoverCard.Content
          className="floating source-card preview"
          role="tooltip"
          align="end"
          sideOffset={6}
          collisionPadding={10}
        >
          <Reason sentence={sentence} />
          {cited.slice(0, 2).map((citation) => (
            <SourceLines key={citation.n} sentence={sentence} citation={citation} />
          ))}
        </HoverCard.Content>
      </HoverCard.Portal>
    </HoverCard.Root>
  )
}

/** A sentence that needs attention, with the reason beside what the source does say. */
export function Finding({ sentence, cited }: Props) {
  return (
    <li className={`finding ${sentence.support}`}>
      <p className="finding-sentence" dir="auto">
        <Marked text={sentence.text} words={sentence.differing?.said} />
      </p>
      <Reason sentence={sentence} />
      {(sentence.citations.length > MOST_SOURCES ? [] : cited).map((citation) => (
        <button
          key={citation.n}
          type="button"
          className="finding-source"
          disabled={citation.removed}
          onClick={() => openSpan(citation)}
        >
          <SourceLines sentence={sentence} citation={citation} />
        </button>
      ))}
    </li>
  )
}
