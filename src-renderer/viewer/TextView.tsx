import { useCallback, useEffect, useState } from 'react'
import type { DocumentView } from '../../src-main/contract/document'
import { type Find, FindBar } from './FindBar'
import { headingsOf, Outline } from './Outline'
import { rememberPlace, useViewer } from './store'
import { type ScrollTo, TextSheet } from './TextSheet'
import { Toolbar } from './Toolbar'

const SCALE = { least: 0.6, most: 2.5, step: 0.1 }

export function TextView({ view }: { view: DocumentView }) {
  const { target, finding, navigator } = useViewer()
  const [scale, setScale] = useState(1)
  const [found, setFound] = useState({ lines: [] as number[], at: 0 })

  useEffect(() => {
    useViewer.setState({
      zoom: (zoom) =>
        setScale((now) =>
          typeof zoom === 'number' ? Math.min(SCALE.most, Math.max(SCALE.least, now + zoom * SCALE.step)) : 1,
        ),
    })
  }, [])
  const find = useCallback<Find>(
    (query, step) => {
      const wanted = query.toLowerCase()
      const lines = wanted ? view.lines.filter(({ text }) => text.toLowerCase().includes(wanted)).map(({ n }) => n) : []
      setFound(({ at }) => ({ lines, at: step && lines.length > 0 ? (at + step + lines.length) % lines.length : 0 }))
    },
    [view],
  )
  const match = found.lines[found.at]
  useEffect(() => {
    if (match) useViewer.setState({ target: { lines: [match, match], boxes: [] } })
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
          found={match}
          onTopLine={(at) => rememberPlace(view.docId, { at, offset: 0 })}
        />
        {finding && <FindBar find={find} matches={{ current: found.at + 1, total: found.lines.length }} />}
      </div>
    </>
  )
}
