import { stringify } from 'csv-stringify/sync'
import type { Answer } from '../../contract/answer'
import { cellInWords, standingOf, titleOf } from '../../contract/cell-wording'
import { inert } from '../../contract/inert'
import type { CellDetail, Column } from '../../contract/table'
import { caveatsOf, isLabelled, isSetUpAdvice, labelOf } from '../../contract/wording'
import { inEnglish } from '../../contract/words'
import { joinText } from '../text/language/scripts'
import type { DetailedTable } from './grid'

/** A spreadsheet runs a cell that starts like this, also in full width and after what it does not show. */
const FORMULA_START = /^[\s\p{Default_Ignorable_Code_Point}]*[=+\-@＝＋－＠]/u

/** The guard comes last, so that nothing is taken out of a cell after it has been judged. */
function asText(cell: string): string {
  const text = inert(cell)
  return FORMULA_START.test(text) ? `'${text}` : text
}

function answerInWords(answer: Answer | null): string {
  if (!answer) return 'Not asked yet'
  const caveats = inEnglish(caveatsOf(answer).filter((caveat) => !isSetUpAdvice(caveat)))
  if (answer.status === 'not_found')
    return ['Not found', ...(answer.absence === 'whole' ? ['The whole text was read'] : []), ...caveats].join('. ')
  const sentences = answer.sentences.map((each) => (isLabelled(each) ? `${each.text} (${labelOf(each)})` : each.text))
  return [joinText(sentences), ...caveats].join('\n')
}

/** A value that has a type, or that a person gave, stands in the place of the answer's own words. */
function fieldsOf(cell: CellDetail, { type }: Column): string[] {
  const isPlain = type === 'text' && !cell.isEdited
  const note = cell.note && !isPlain ? [inEnglish(cell.note)] : []
  const said = isPlain ? answerInWords(cell.answer) : cellInWords(type, cell, 'en') || cell.clause
  const sources = cell.sources.map(({ section, quote }) => (section ? `${section}: ${quote}` : quote))
  return [
    [said, ...note, ...standingOf(cell, 'en')].join('\n'),
    sources.join('\n'),
    [...new Set(cell.sources.flatMap(({ page }) => page ?? []))].join('; '),
  ]
}

/** With a byte order mark, by which Excel knows UTF-8. Each question has an answer, a source and a page column. */
export function toCsv({ columns, rows }: DetailedTable): string {
  const header = ['Document', ...columns.map(titleOf).flatMap((title) => [title, `Source: ${title}`, `Page: ${title}`])]
  const records = rows.map(({ doc, cells }) => [doc, ...cells.flatMap(({ cell, column }) => fieldsOf(cell, column))])
  return stringify(
    [header, ...records].map((record) => record.map(asText)),
    { bom: true, quoted_string: true, record_delimiter: 'windows' },
  )
}
