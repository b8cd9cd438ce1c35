import * as xlsx from '@e965/xlsx'
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs'
import { PinciteError, toProblem } from '../../../contract/errors'
import type { Row } from './rows'

xlsx.set_cptable(codePages)

export type Sheet = { name: string; rows: Row[]; uncalculated: number }

function displayed(cell: xlsx.CellObject | undefined): string {
  if (!cell) return ''
  // A long number under the General format would be shown as 1.23457E+12, which loses digits.
  const value =
    cell.t === 'n' && (cell.z ?? 'General') === 'General' && /E\+/.test(cell.w ?? '') ? cell.v : (cell.w ?? cell.v)
  const notes = cell.c?.map(({ t }) => `(Comment: ${t})`) ?? []
  return [String(value ?? ''), ...notes].join(' ')
}

function rowsOf(sheet: xlsx.WorkSheet): Row[] {
  const data: (xlsx.CellObject[] | undefined)[] = sheet['!data'] ?? []
  const rows = new Map<number, Row>()
  data.forEach((cells = [], r) => void rows.set(r, { n: r + 1, cells: Array.from(cells, displayed) }))
  for (const { s: from, e: to } of sheet['!merges'] ?? []) {
    const top = rows.get(from.r)
    const value = top?.cells[from.c] ?? ''
    // A label over several columns names each of them. A title over the whole table stays one cell.
    const isGroupLabel = to.c > from.c && new Set(top?.cells.filter(Boolean)).size > 1 && /\p{L}|^\d{4}$/u.test(value)
    for (let r = from.r; r <= Math.min(to.r, data.length); r++) {
      const row = rows.get(r)
      for (let c = from.c; row && c <= (isGroupLabel ? to.c : from.c); c++) row.cells[c] = value
    }
    const below = rows.get(to.r + 1)
    if (below && isGroupLabel) below.isUnderMerge = true
  }
  return [...rows.values()].map((row) => ({ ...row, cells: Array.from(row.cells, (cell) => cell ?? '') }))
}

/** Every sheet, hidden ones too, with values as the spreadsheet shows them. */
export function readWorkbook(bytes: Buffer): Sheet[] {
  try {
    const book = xlsx.read(bytes, {
      dense: true,
      cellNF: true,
      cellHTML: false,
      sheetStubs: true,
      dateNF: 'yyyy-mm-dd',
    })
    return book.SheetNames.map((name) => {
      const sheet = book.Sheets[name] ?? {}
      const cells: xlsx.CellObject[] = sheet['!data']?.flat() ?? []
      const unset = cells.filter((cell) => cell?.f && (cell.v === undefined || cell.t === 'z'))
      for (const cell of unset) cell.w = `=${cell.f}`
      return { name, rows: rowsOf(sheet), uncalculated: unset.length }
    })
  } catch (error) {
    const { message } = toProblem(error)
    if (/password|encrypt/i.test(message))
      throw new PinciteError(
        'file_unsupported',
        'The workbook is encrypted. Save a copy without its password, and add that.',
      )
    throw new PinciteError('file_corrupt', `The workbook is damaged or incomplete (${message}).`)
  }
}
