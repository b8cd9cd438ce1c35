import * as xlsx from '@e965/xlsx'
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs'
import { PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { DraftBlock } from '../../text/document/document'
import { commentBlock, paragraph } from '../flow/lines'
import { inlineOf, type Run } from '../flow/runs'
import { formatNumber } from './number-format'
import type { Row, SheetCell } from './rows'

xlsx.set_cptable(codePages)

export type Sheet = { name: string; rows: Row[]; comments: DraftBlock[]; uncalculated: number }
/** How a cell's text is set, where that matters. `shown` is its text, and `markup` that text as XLSX styles it. */
export type RunsOf = (cell: {
  sheet: string
  row: number
  column: number
  shown: string
  markup?: string
}) => Run[] | undefined

function displayed({ t, v, w, z, f }: xlsx.CellObject, date1904: boolean): string {
  if (f && (v === undefined || t === 'z')) return `=${f}`
  if (t !== 'n' || typeof v !== 'number') return String(w ?? v ?? '')
  const isInDoubt = w === undefined || v < 0 || w.includes('E+')
  return (isInDoubt && z !== undefined && formatNumber(v, String(z), date1904)) || (w ?? String(v))
}

/** The entries of an array that may be nearly all holes, without a visit to those. */
const entriesOf = <T>(sparse: readonly (T | undefined)[] = []) =>
  Object.entries(sparse).flatMap(([i, value]) => (value ? [[Number(i), value] as const] : []))

/** The cells that are not empty, by row and column. */
type Grid = Map<number, Map<number, SheetCell>>

/** A merged cell belongs to each of its rows. */
function applyMerges(grid: Grid, merges: readonly xlsx.Range[]): void {
  const lastRow = grid.keys().reduce((last, r) => Math.max(last, r), 0)
  for (const { s: from, e: to } of merges) {
    const cell = grid.get(from.r)?.get(from.c)
    if (!cell) continue
    cell.to = to.c + 1
    for (let r = from.r + 1; r <= Math.min(to.r, lastRow); r++) {
      if (grid.get(r)?.size) grid.get(r)?.set(from.c, { text: cell.text, from: cell.from, to: cell.to })
    }
  }
}

function readSheet(name: string, sheet: xlsx.WorkSheet, date1904: boolean, runsOf: RunsOf): Sheet {
  const grid: Grid = new Map()
  const comments: DraftBlock[] = []
  let uncalculated = 0
  for (const [row, cells] of entriesOf<xlsx.CellObject[]>(sheet['!data'])) {
    const filled = new Map<number, SheetCell>()
    grid.set(row, filled)
    for (const [column, cell] of entriesOf(cells)) {
      if (cell.f && (cell.v === undefined || cell.t === 'z')) uncalculated++
      for (const { a: author, t: text } of cell.c ?? []) {
        const lines = paragraph(text).lines.map((line) => ({ ...line, row: row + 1 }))
        comments.push(
          commentBlock(lines, {
            author: author === 'SheetJ5' ? undefined : author,
            on: xlsx.utils.encode_cell({ r: row, c: column }),
          }),
        )
      }
      const shown = displayed(cell, date1904)
      if (!shown.trim()) continue
      const runs = runsOf({ sheet: name, row, column, shown, markup: cell.r })
      const { text, asides } = runs ? inlineOf(runs) : { text: shown, asides: undefined }
      if (!text.trim() && !asides?.length) continue
      filled.set(column, { text, from: column, to: column + 1, ...(asides?.length && { asides }) })
    }
  }
  applyMerges(grid, sheet['!merges'] ?? [])
  const rows = [...grid].map(([r, row]) => ({ n: r + 1, cells: [...row.values()].sort((a, b) => a.from - b.from) }))
  return { name, rows, comments, uncalculated }
}

/** Every sheet, hidden ones too, with values as the spreadsheet shows them. */
export function readWorkbook(bytes: Buffer, runsOf: RunsOf): Sheet[] {
  try {
    const book = xlsx.read(bytes, {
      dense: true,
      cellNF: true,
      cellHTML: false,
      sheetStubs: true,
      dateNF: 'yyyy-mm-dd',
    })
    const date1904 = Boolean(book.Workbook?.WBProps?.date1904)
    return book.SheetNames.map((name) => readSheet(name, book.Sheets[name] ?? {}, date1904, runsOf))
  } catch (error) {
    const message = textOfError(error)
    if (/password|encrypt/i.test(message)) throw new PinciteError('file_unsupported', notice('sheet.encrypted'))
    throw new PinciteError('file_corrupt', notice('sheet.damaged', { reason: message }))
  }
}
