import { type RefObject, useEffect, useRef } from 'react'
import { Colour, type PlacedHighlight } from '../../src-main/contract/note'
import { type Match, patternFor } from './find-in-lines'
import { linesIn, rangesOf, wholeOf } from './text-ranges'

export type Finding = { query: string; current: Match | undefined }
type Drawn = { id: number; colour: Colour; ranges: Range[] }

function rangesOfHighlight(
  lines: readonly HTMLElement[],
  { lines: [first, last], selected }: PlacedHighlight,
): Range[] {
  const own = lines.filter(({ dataset }) => Number(dataset.line) >= first && Number(dataset.line) <= last)
  const pattern = own.length > 0 ? patternFor(selected.text) : null
  const found = pattern && rangesOf(own, pattern)[selected.occurrence]
  return found ? [found.range] : own.map(wholeOf)
}

function mark(name: string, ranges: readonly Range[], priority = 0): void {
  const highlight = new Highlight()
  for (const range of ranges) highlight.add(range)
  CSS.highlights.set(name, Object.assign(highlight, { priority }))
}

/** Gives the range of the current match, if it is drawn. */
function markMatches(lines: readonly HTMLElement[], finding: Finding | undefined): Range | undefined {
  const pattern = patternFor(finding?.query ?? '')
  const all = pattern ? rangesOf(lines, pattern) : []
  const current = all.filter(({ line }) => line === finding?.current?.line.n)[finding?.current?.ordinal ?? 0]?.range
  mark(
    'found',
    all.map(({ range }) => range),
    1,
  )
  mark('found-current', current ? [current] : [], 2)
  return current
}

export const isUnder = ({ clientX: x, clientY: y }: { clientX: number; clientY: number }, rects: Iterable<DOMRect>) =>
  [...rects].some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom)

/** Marks highlights and matches in a sheet, also as more of it is drawn. Gives the highlights as they are drawn now. */
export function useMarks(
  sheet: RefObject<HTMLElement | null>,
  highlights: readonly PlacedHighlight[] | null,
  finding?: Finding,
) {
  const drawn = useRef<Drawn[]>([])
  useEffect(() => {
    const root = sheet.current
    if (!root) return undefined
    let hasRevealed = false
    const draw = () => {
      const lines = linesIn(root)
      drawn.current = highlights?.map((one) => ({ ...one, ranges: rangesOfHighlight(lines, one) })) ?? []
      for (const colour of Colour.options)
        mark(
          `noted-${colour}`,
          drawn.current.flatMap((one) => (one.colour === colour ? one.ranges : [])),
        )
      const current = markMatches(lines, finding)
      // A wide table scrolls sideways.
      if (!hasRevealed) current?.startContainer.parentElement?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
      hasRevealed ||= current !== undefined
    }
    const observer = new MutationObserver(draw)
    if (highlights?.length || finding?.query) observer.observe(root, { childList: true, subtree: true })
    draw()
    return () => {
      observer.disconnect()
      CSS.highlights.clear()
    }
  }, [sheet, highlights, finding?.query, finding?.current])
  return drawn
}
