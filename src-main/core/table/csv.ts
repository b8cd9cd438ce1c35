import { stringify } from 'csv-stringify/sync'
import type { Answer } from '../../contract/answer'
import type { Table } from '../../contract/table'
import { SUPPORT_LABELS } from '../../contract/wording'
import { joinText } from '../language/scripts'

/** A spreadsheet runs a cell that starts like this, also after spaces and in full width. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/

function columnsOf(cell: Answer | null): string[] {
  if (!cell) return ['Not asked yet', '', '']
  if (cell.status !== 'answered') return [['Not found', ...(cell.coverage?.leftOut ?? [])].join('. '), '', '']
  const sentences = cell.sentences.map(({ text, support }) =>
    support === 'partial' || support === 'unsupported' ? `${text} (${SUPPORT_LABELS[support]})` : text,
  )
  const sources = cell.citations.map(({ section, quote }) => (section ? `${section}: ${quote}` : quote))
  return [
    joinText(sentences),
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
  const inert = records.map((record) => record.map((text) => (FORMULA_START.test(text) ? `'${text}` : text)))
  return stringify(inert, { bom: true, quoted_string: true, record_delimiter: 'windows' })
}
