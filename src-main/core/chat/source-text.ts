import { shortColumnNames } from '../calculate/cell-names'
import { cellsAt } from '../evidence/cells'
import type { EvidenceLine } from '../evidence/lines'
import type { Db } from '../store/connection'
import { squeeze } from '../text/language/fold'
import { joinText } from '../text/language/scripts'

/** A document cannot close the tag that holds it, or pose as a turn of the chat. */
export const inert = (text: string) => text.replace(/<(?=\/?sources>|\||\/?(?:start|end)_of_turn>)/gi, '‹')

/** Two documents may share a title, so the file name is given too where it says more. */
const labelOf = ({ title, name }: EvidenceLine) =>
  squeeze(name).startsWith(squeeze(title)) ? title : `${title} (${name})`

/** Each figure beside what sets its column apart, and with a minus for its brackets. A model loses count of columns. */
function rowSpelledOut(db: Db, line: EvidenceLine): string {
  const cells = cellsAt(db, line.docId, line.n)
  const isNamedAlready = cells.some(({ header }) => line.text.includes(`${header}: `))
  if (cells.length < 2 || isNamedAlready || cells.every(({ header }) => !header)) return line.text
  const figures = cells.filter(({ value }) => value !== null)
  const names = shortColumnNames(figures)
  const named = cells.map((cell) => {
    const name = names[figures.indexOf(cell)] ?? (/\p{L}/u.test(cell.text) ? cell.header : '')
    const text =
      (cell.value ?? 0) < 0 ? `-${cell.text.replace(/[-−–()\s]/g, '')}` : cell.text.replace(/(?<=\p{Sc}) /u, '')
    return name ? `${name}: ${text}` : text
  })
  return [cells[0]?.rowLabel, ...named].filter(Boolean).join(' | ')
}

/** With `firstLabel`, each line has the label by which the model names it: its place in `sources`, counted from there. */
export function sourceText(db: Db, sources: readonly EvidenceLine[], firstLabel: number | null): string {
  const rows: string[] = []
  for (const [i, source] of sources.entries()) {
    const previous = sources[i - 1]
    const read = source.cells && firstLabel !== null ? rowSpelledOut(db, source) : source.text
    // The indents of a hard-wrapped file cost tokens, and say nothing.
    const text = inert(source.kind === 'code' ? read : read.replace(/ {2,}/g, ' '))
    if (previous?.docId !== source.docId) rows.push(`${previous ? '\n' : ''}Document: ${inert(labelOf(source))}`)
    const isNewSection =
      source.section !== previous?.section && source.section !== source.title && source.kind !== 'heading'
    const saysItself = source.section?.startsWith('§') && text.startsWith(source.section.slice(1))
    if (firstLabel !== null && source.section && isNewSection && !saysItself) rows.push(`(${inert(source.section)})`)
    const runsOn =
      previous?.docId === source.docId && previous.blockStart === source.blockStart && previous.n === source.n - 1
    if (firstLabel !== null) rows.push(`L${firstLabel + i}: ${text}`)
    else rows.push(runsOn && source.kind !== 'table' ? joinText([rows.pop() ?? '', text]) : text)
  }
  return `<sources>\n${rows.join('\n')}\n</sources>`
}
