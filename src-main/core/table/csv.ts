import { stringify } from 'csv-stringify/sync'
import type { Answer } from '../../contract/answer'
import { inert } from '../../contract/inert'
import type { Table } from '../../contract/table'
import { caveatsOf, isLabelled, isSetUpAdvice, labelOf } from '../../contract/wording'
import { inEnglish } from '../../contract/words'
import { joinText } from '../text/language/scripts'

/** A spreadsheet runs a cell that starts like this, also in full width and after what it does not show. */
const FORMULA_START = /^[\s\p{Default_Ignorable_Code_Point}]*[=+\-@＝＋－＠]/u

/** The guard comes last, so that nothing is taken out of a cell after it has been judged. */
function asText(cell: string): string {
  const text = inert(cell)
  return FORMULA_START.test(text) ? `'${text}` : text
}

function columnsOf(cell: Answer | null): string[] {
  if (!cell) return ['Not asked yet', '', '']
  const caveats = inEnglish(caveatsOf(cell).filter((caveat) => !isSetUpAdvice(caveat)))
  if (cell.status === 'not_found')
    return [
      ['Not found', ...(cell.absence === 'whole' ? ['The whole text was read'] : []), ...caveats].join('. '),
      '',
      '',
    ]
  const sentences = cell.sentences.map((each) => (isLabelled(each) ? `${each.text} (${labelOf(each)})` : each.text))
  const sources = cell.citations.map(({ section, quote }) => (section ? `${section}: ${quote}` : quote))
  return [
    [joinText(sentences), ...caveats].join('\n'),
    sources.join('\n'),
    [...new Set(cell.citations.flatMap(({ page }) => page ?? []))].join('; '),
  ]
}

/** With a byte order mark, by which Excel knows UTF-8. Each question has an answer, a source and a page column. */
export function toCsv({ questions, rows }: Table): string {
  const header = [
    'Document',
    ...questions.flatMap((question) => [question, `Source: ${question}`, `Page: ${question}`]),
  ]
  const records = [header, ...rows.map(({ doc, cells }) => [doc, ...cells.flatMap(columnsOf)])]
  return stringify(
    records.map((record) => record.map(asText)),
    { bom: true, quoted_string: true, record_delimiter: 'windows' },
  )
}
