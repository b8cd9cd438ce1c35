import writeExcelFile, { type CellObject } from 'write-excel-file/node'
import { cellInWords, needsALook, standingOf, titleOf } from '../../contract/cell-wording'
import { inert } from '../../contract/inert'
import type { Notice } from '../../contract/notice'
import type { CellDetail, CellValue, Column } from '../../contract/table'
import { type Locale, translate } from '../../contract/translate'
import { pageReference, sectionOf } from '../../contract/wording'
import { formatNotice } from '../../contract/words'
import type { DetailedTable } from './grid'

const MOST_CELL_CHARS = 32_000
/** Excel has no date before this. */
const FIRST_DATE = '1900-03-01'
const FILLS = { header: '#ECEAE4', flagged: '#FBF0D9', edited: '#E3EBF7' }
const WIDTHS = { document: 34, text: 48, value: 18, unit: 14, quote: 90 }

/** Always a string, so never a formula. */
function textCell(text: string): CellObject {
  const shown = inert(text)
  const value = shown.length > MOST_CELL_CHARS ? `${shown.slice(0, MOST_CELL_CHARS)}…` : shown
  return { type: String, value: value.toWellFormed(), wrap: true, alignVertical: 'top' }
}

const headerCell = (text: string): CellObject => ({
  ...textCell(text),
  fontWeight: 'bold',
  backgroundColor: FILLS.header,
})

function typedCell({ type }: Column, { text, number, unit }: CellValue): CellObject | null {
  if (type === 'date' && /^\d{4}-\d\d(?:-\d\d)?$/.test(text) && text >= FIRST_DATE)
    return { type: Date, value: new Date(text), format: text.length > 7 ? 'yyyy-mm-dd' : 'yyyy-mm' }
  if (type === 'yes_no' && /^(?:yes|no)$/.test(text)) return { type: Boolean, value: text === 'yes' }
  if (number === undefined) return null
  if (unit === '%') return { type: Number, value: number / 100, format: '0.0##%' }
  return { type: Number, value: number, format: Number.isInteger(number) ? '#,##0' : '#,##0.00##' }
}

const hasUnit = ({ type }: Column) => type === 'amount' || type === 'duration'

const quoteOf = ({ sources }: CellDetail) => sources.map(({ quote }) => quote).join('\n')

function valueCells(cell: CellDetail, column: Column, language: Locale): CellObject[] {
  const { value } = cell
  const own = (value && typedCell(column, value)) ?? textCell(cellInWords(column.type, cell, language) || quoteOf(cell))
  const unflagged = cell.isEdited ? FILLS.edited : undefined
  const shown: CellObject = {
    ...own,
    alignVertical: 'top',
    backgroundColor: needsALook(cell) ? FILLS.flagged : unflagged,
  }
  return hasUnit(column) ? [shown, textCell([value?.unit, value?.per].filter(Boolean).join(' / '))] : [shown]
}

function sourceRow(doc: string, cell: CellDetail, column: Column, language: Locale): CellObject[] {
  const say = (said: Notice) => formatNotice(language, said)
  const places = cell.sources.map((source) =>
    [pageReference(source, say), sectionOf(source, say)].filter(Boolean).join(', '),
  )
  const remarks = [...standingOf(cell, language), ...(cell.note ? [say(cell.note)] : [])]
  const value = cellInWords(column.type, cell, language)
  return [doc, titleOf(column), value, remarks.join('\n'), [...new Set(places)].join('\n'), quoteOf(cell)].map(textCell)
}

/** One sheet of values, and one with a row for each cell: its remarks, its place and its words. */
export function toXlsx({ columns, rows }: DetailedTable, language: Locale): Promise<Buffer> {
  const t = (phrase: string, ...values: unknown[]) => translate(language, phrase, ...values)
  const headers = columns.flatMap((column) => [
    { title: titleOf(column), width: column.type === 'text' ? WIDTHS.text : WIDTHS.value },
    ...(hasUnit(column) ? [{ title: t('Unit: {}', titleOf(column)), width: WIDTHS.unit }] : []),
  ])
  const values = {
    sheet: t('Table'),
    columns: [{ width: WIDTHS.document }, ...headers.map(({ width }) => ({ width }))],
    data: [
      [t('Document'), ...headers.map(({ title }) => title)].map(headerCell),
      ...rows.map(({ doc, cells }) => [
        textCell(doc),
        ...cells.flatMap(({ cell, column }) => valueCells(cell, column, language)),
      ]),
    ],
  }
  const sources = {
    sheet: t('Sources'),
    columns: [WIDTHS.document, WIDTHS.document, WIDTHS.value, WIDTHS.document, WIDTHS.value, WIDTHS.quote].map(
      (width) => ({ width }),
    ),
    data: [
      ['Document', 'Column', 'Value', 'Remarks', 'Place', 'Quotation'].map((title) => headerCell(t(title))),
      ...rows.flatMap(({ doc, cells }) => cells.map(({ cell, column }) => sourceRow(doc, cell, column, language))),
    ],
  }
  return writeExcelFile(
    [values, sources].map((sheet) => ({ ...sheet, stickyRowsCount: 1, stickyColumnsCount: 1 })),
  ).toBuffer()
}
