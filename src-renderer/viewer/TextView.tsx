import { useCallback, useEffect, useState } from 'react'
import type { DocumentView } from '../../src-main/contract/document'
import { type Find, FindBar } from './FindBar'
import { findInLines, type Match } from './find-in-lines'
import { headingsOf, Outline } from './Outline'
import { rememberPlace, useViewer } from './store'
import { type ScrollTo, TextSheet } from './TextSheet'
import { Toolbar } from './Toolbar'

const SCALE = { least: 0.6, most: 2.5, step: 0.1 }

export function TextView({ view }: { view: DocumentView }) {
  const { target, finding, navigator } = useViewer()
  const [scale, setScale] = useState(1)
  const [found, setFound] = useState({ query: '', matches: [] as Match[], at: 0 })

  useEffect(() => {
    useViewer.setState({
      zoom: (zoom) =>
        setScale((now) =>
          typeof zoom === 'number' ? Math.min(SCALE.most, Math.max(SCALE.least, now + zoom * SCALE.step)) : 1,
        ),
    })
  }, [])
  const find = useCallback<Find>(
    (query, step) =>
      setFound((before) => {
        const { matches, at } = before
        if (!step || query !== before.query) return { query, matches: findInLines(view.lines, query), at: 0 }
        return { ...before, at: (at + step + matches.length) % (matches.length || 1) }
      }),
    [view],
  )
  const match = found.matches[found.at]
  useEffect(() => {
    if (match) useViewer.setState({ target: { lines: [match.line.n, match.line.n], boxes: [] } })
  }, [match])

  const scrollTo: ScrollTo =
    'lines' in target
      ? { line: target.lines[0], block: 'center', key: target }
      : { line: target.place?.at ?? 1, block: 'start', key: target }
  return (
    <>
      <Toolbar view={view} scale={scale}>
        {view.encoding && <span className="muted truncate">{view.encoding.toUpperCase()}</span>}
      </Toolbar>
      <div className="viewer-body">
        {navigator === 'outline' && <Outline entries={headingsOf(view)} />}
        <TextSheet
          view={view}
          label={view.doc}
          scrollTo={scrollTo}
          scale={scale}
          finding={{ query: found.query, current: match }}
          onTopLine={(at) => rememberPlace(view.docId, { at, offset: 0 })}
        />
        {finding && <FindBar find={find} matches={{ current: found.at + 1, total: found.matches.length }} />}
      </div>
    </>
  )
}
