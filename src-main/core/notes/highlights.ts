import type { Highlight, PlacedHighlight, Selected } from '../../contract/note'
import { linesSelected } from '../evidence/selection'
import { citationOf, spanOf } from '../evidence/spans'
import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import { notesOn } from '../store/notes'
import { locateQuote } from '../text/document/anchors'
import { wordsSelected } from '../text/document/selected-words'

/** Its words come from the store. Where the selection cannot be matched to them, they are those of its whole lines. */
export function highlightOf(db: Db, docId: string, selection: Selected): Highlight {
  const range = linesSelected(db, docId, selection)
  const citation = citationOf(db, range, 1)
  const cells = getLines(db, docId, range.first, range.last).flatMap((line) => line.cells ?? [])
  const words = [citation.quote, ...cells].map((text) => wordsSelected(text, selection.text)).find(Boolean)
  const boxes = selection.boxes.length > 0 ? selection.boxes : citation.boxes
  return {
    ...citation,
    selected: { text: words ?? citation.quote, occurrence: words ? selection.occurrence : 0, boxes },
  }
}

/** Null if its words are not there for certain. Boxes belong to the bytes, so they hold after any reading of one file. */
function placeIn(db: Db, docId: string, highlight: Highlight): Pick<PlacedHighlight, 'lines' | 'selected'> | null {
  const { selected } = highlight
  const lines = locateQuote((first, last) => getLines(db, docId, first, last), highlight)
  if (highlight.docId === docId) return lines || selected.boxes.length > 0 ? { lines: lines ?? [0, 0], selected } : null
  const span = lines && spanOf(db, { docId, first: lines[0], last: lines[1] })
  return span && wordsSelected(span.quote, selected.text)
    ? { lines: span.lines, selected: { ...selected, boxes: span.boxes } }
    : null
}

/** A highlight on an earlier version is drawn in this one too, where its words still stand. */
export const placedIn = (db: Db, docId: string): PlacedHighlight[] =>
  notesOn(db, docId).flatMap(({ id, colour, text, highlight }) => {
    const place = highlight && placeIn(db, docId, highlight)
    return place ? { id, colour, text, ...place } : []
  })
