import { useCallback, useEffect, useMemo, useRef, useState } from 'react'
import type { Box, DocumentView } from '../../src-main/contract/document'
import { report } from '../ui/Alerts'
import { useCall } from '../ui/useCall'
import type { Find, Matches } from './FindBar'
import { findInLines, type Match, shownText } from './find-in-lines'
import type { PdfSession } from './pdf-session'

const MOST_DRAWN = 500

/** OCR leaves a box for each printed row, so a match is placed by its share of the line, with a letter to spare. */
function boxesOf({ line, start, end }: Match): Box[] {
  const letter = line.boxes.reduce((sum, { width }) => sum + width, 0) / shownText(line).length
  if (line.cells) return line.boxes
  let passed = 0
  return line.boxes.flatMap((box) => {
    const from = Math.max(0, (start - 1) * letter - passed)
    const to = Math.min(box.width, (end + 1) * letter - passed)
    passed += box.width
    return to > from ? { ...box, x: box.x + from, width: to - from } : []
  })
}

/** pdf.js finds what is in the text layer. The matches in what OCR read come after those. */
export function usePdfFind(view: DocumentView, session: PdfSession | null, inLayer: Matches, isOpen: boolean) {
  const recognised = useCall('library.recognised', isOpen ? { docId: view.docId } : null, view)
  const [query, setQuery] = useState('')
  /** Among the matches from OCR. Null while the current one is pdf.js's. */
  const [chosen, choose] = useState<number | null>(null)
  const matches = useMemo(() => findInLines(recognised ?? [], query), [recognised, query])
  const at = inLayer.total === 0 && matches.length > 0 ? (chosen ?? 0) : chosen
  const latest = useRef({ at, inLayer, count: matches.length })
  latest.current = { at, inLayer, count: matches.length }

  const find = useCallback<Find>(
    (text, step) => {
      const {
        at: now,
        inLayer: { current, total },
        count,
      } = latest.current
      setQuery(text)
      const from = now === null ? current - 1 : total + now
      const to = step ? (from + step + total + count) % (total + count || 1) : 0
      const isRecognised = step !== undefined && count > 0 && to >= total
      choose(isRecognised ? to - total : null)
      if (isRecognised) return
      // pdf.js only steps, so it goes back to the match that it is on by leaving it first.
      if (step && now !== null && to === current - 1) session?.find(text, step === 1 ? -1 : 1)
      session?.find(text, step)
    },
    [session],
  )

  useEffect(() => {
    const current = at === null ? undefined : matches[at]
    const drawn = [...new Set([...matches.slice(0, MOST_DRAWN), ...(current ? [current] : [])])]
    const boxes = drawn.flatMap((match) =>
      boxesOf(match).map((box) => ({ ...box, className: match === current ? 'match current' : 'match' })),
    )
    session?.draw('found', boxes).catch(report)
    if (current) session?.goTo({ lines: [current.line.n, current.line.n], boxes: boxesOf(current) }).catch(report)
  }, [session, matches, at])

  const current = at === null ? inLayer.current : inLayer.total + at + 1
  return { find, matches: { current, total: inLayer.total + matches.length } }
}
