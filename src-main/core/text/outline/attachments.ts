import { attachmentLabelOf, numberLabelOf } from './labels'
import { follows } from './numbering'
import { isHeading, type Opening, startsBlock } from './openings'

/** A label among the first lines names the document itself, as the "Exhibit 10.4" of a filing does. */
const OPENING_LINES = 4
/** A filing's number may stand under a legend or a letterhead. */
const COVER_LINES = 20
const isFilingNumber = (label: { name: string } | null) => /^Exhibit \d+\.\d/.test(label?.name ?? '')
const MAX_TITLE_CHARS = 100

function isSetAsTitle(opening: Opening, rest: string, above: Opening | undefined): boolean {
  // "Exhibit 3: Sales by region" is a chart's caption.
  if (!startsBlock(opening) || (/^[,;(]|^\p{Ll}/u.test(rest) && !/^to\b/.test(rest))) return false
  if (/^\w+ [\d.-]+[:.] /.test(opening.text) && opening.page !== null) return false
  if (opening.page !== null && above?.page === opening.page && !isHeading(opening)) return false
  return /^\p{Lu}{5}/u.test(opening.text) || (rest.length < MAX_TITLE_CHARS && !/[.;。；]$/.test(rest))
}

function numberNear(openings: readonly Opening[], from: number, step: 1 | -1): number[] | undefined {
  for (let i = from + step; Math.abs(i - from) < 60 && openings[i]; i += step) {
    const opening = openings[i] as Opening
    const label = startsBlock(opening) && numberLabelOf(opening.text)
    if (label && !/^\p{Ll}/u.test(label.rest)) return label.parts
  }
  return undefined
}

/** The exhibits, schedules and appendices of one document, by the line at which each begins. */
export function attachmentsOf(openings: readonly Opening[]): Map<number, string> {
  const labels = openings.map(({ text }) => attachmentLabelOf(text))
  const own =
    labels.slice(0, OPENING_LINES).find(Boolean)?.name ?? labels.slice(0, COVER_LINES).find(isFilingNumber)?.name
  const found = new Map<number, string>()
  for (const [i, opening] of openings.entries()) {
    const label = labels[i]
    if (!label || label.name === own || !isSetAsTitle(opening, label.rest, openings[i - 3])) continue
    const isNeighbour = (j: number) => labels[j] && labels[j].name !== label.name && openings[j]?.page === opening.page
    const isListed = !isHeading(opening) && (isNeighbour(i - 1) || isNeighbour(i + 1))
    const before = numberNear(openings, i, -1)
    const after = numberNear(openings, i, 1)
    const isWithinClause = before && after && follows(before, after, 1) && !isHeading(opening)
    if (!isListed && !isWithinClause) found.set(opening.n, label.name)
  }
  return found
}
