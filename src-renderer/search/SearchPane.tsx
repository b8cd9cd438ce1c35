import './search.css'
import { TextSearch } from 'lucide-react'
import { Fragment, useState } from 'react'
import type { Found } from '../../src-main/contract/methods'
import { SourcePlace } from '../chat/SourceCards'
import { t } from '../preferences'
import { useLibrary } from '../state/library'
import { Messages } from '../ui/Callout'
import { SearchField } from '../ui/SearchField'
import { useCall } from '../ui/useCall'
import { openLines, openSpan } from '../viewer/store'

const TYPING_MS = 250
const HITS = 30
const EXCERPT = { before: 40, length: 220 }

/** The stretch of the passage with most matches, and those marked. */
function Excerpt({ hit: { quote, matches } }: { hit: Found['hits'][number] }) {
  const within = (from: number) => matches.filter(([start, end]) => start >= from && end <= from + EXCERPT.length)
  const [densest = 0] = matches
    .map(([start]) => Math.max(0, start - EXCERPT.before))
    .sort((a, b) => within(b).length - within(a).length)
  const from = densest > 0 ? densest + quote.slice(densest, densest + EXCERPT.before / 2).indexOf(' ') + 1 : 0
  const marked = within(from)
  return (
    <span className="excerpt" dir="auto">
      {from > 0 && '…'}
      {marked.map(([start, end], i) => (
        <Fragment key={start}>
          {quote.slice(marked[i - 1]?.[1] ?? from, start)}
          <mark>{quote.slice(start, end)}</mark>
        </Fragment>
      ))}
      {quote.slice(marked.at(-1)?.[1] ?? from, from + EXCERPT.length)}
      {quote.length > from + EXCERPT.length && '…'}
    </span>
  )
}

export function SearchPane() {
  const [text, setText] = useState('')
  // A document that is renamed or edited has another name or id.
  const version = useLibrary(({ documents }) => documents)
    ?.map(({ docId, doc }) => docId + doc)
    .join()
  const found = useCall('search', text.trim() ? { text, top: HITS, matchingOnly: true } : null, version, TYPING_MS)
  return (
    <div className="pane">
      <div className="side-tools">
        <SearchField id="library-search" label={t('Search the library')} value={text} onChange={setText} />
        <Messages kind="warning" messages={found?.notices ?? []} />
      </div>
      {found && found.hits.length > 0 ? (
        <ul className="scroll hits" aria-label={t('Results')}>
          {found.hits.map((hit) => (
            <li key={`${hit.docId}:${hit.lines}`}>
              <button
                type="button"
                onClick={() => (hit.bestLine ? openLines(hit.docId, [hit.bestLine, hit.bestLine]) : openSpan(hit))}
              >
                <SourcePlace span={hit} />
                <Excerpt hit={hit} />
              </button>
            </li>
          ))}
        </ul>
      ) : (
        <div className="empty" role="status">
          <TextSearch />
          <p>{found ? t('Nothing matches.') : t('Search the text of every document, by words or by meaning.')}</p>
        </div>
      )}
    </div>
  )
}
