import * as xlsx from '@e965/xlsx'
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs'
import { PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Row } from './rows'

xlsx.set_cptable(codePages)

export type Sheet = { name: string; rows: Row[]; uncalculated: number }

function displayed(cell: xlsx.CellObject): string {
  // A long number under the General format would be shown as 1.23457E+12, which loses digits.
  const value =
    cell.t === 'n' && (cell.z ?? 'General') === 'General' && /E\+/.test(cell.w ?? '') ? cell.v : (cell.w ?? cell.v)
  const notes = cell.c?.map(({ t }) => `(Comment: ${t})`) ?? []
  return [String(value ?? ''), ...notes].join(' ')
}

/** The entries of an array that may be nearly all holes, without a visit to those. */
const entriesOf = <T>(sparse: readonly (T | undefined)[] = []) =>
  Object.entries(sparse).flatMap(([i, value]) => (value ? [[Number(i), value] as const] : []))

/** What each cell that is not empty shows, by row and column. */
type Grid = Map<number, Map<number, string>>

/** Spreads each merged value over the cells that it names, and returns the rows that stand under a group's label. */
function fillMerges(grid: Grid, merges: readonly xlsx.Range[], columns: readonly number[]): Set<number> {
  const underLabels = new Set<number>()
  const lastRow = grid.keys().reduce((last, r) => Math.max(last, r), 0)
  for (const { s: from, e: to } of merges) {
    const top = grid.get(from.r)
    const value = top?.get(from.c)
    if (!top || !value) continue
    // A label over several columns names each of them. A title over the whole table stays one cell.
    const isGroupLabel = to.c > from.c && new Set(top.values()).size > 1 && /\p{L}|^\d{4}$/u.test(value)
    const covered = isGroupLabel ? columns.filter((c) => c >= from.c && c <= to.c) : [from.c]
    for (let r = from.r; r <= Math.min(to.r, lastRow); r++) for (const c of covered) grid.get(r)?.set(c, value)
    if (isGroupLabel) underLabels.add(to.r + 1)
  }
  return underLabels
}

function readSheet(name: string, sheet: xlsx.WorkSheet): Sheet {
  const grid: Grid = new Map()
  const used = new Set<number>()
  let uncalculated = 0
  for (const [r, cells] of entriesOf<xlsx.CellObject[]>(sheet['!data'])) {
    const row = new Map<number, string>()
    grid.set(r, row)
    for (const [c, cell] of entriesOf(cells)) {
      const isUnset = cell.f && (cell.v === undefined || cell.t === 'z')
      if (isUnset) uncalculated++
      const text = displayed(isUnset ? { ...cell, w: `=${cell.f}` } : cell)
      if (!text) continue
      row.set(c, text)
      used.add(c)
    }
  }
  const columns = [...used].sort((a, b) => a - b)
  const underLabels = fillMerges(grid, sheet['!merges'] ?? [], columns)
  const rows = [...grid]
    .filter(([, row]) => row.size > 0)
    .map(([r, row]) => ({ n: r + 1, cells: columns.map((c) => row.get(c) ?? ''), isUnderMerge: underLabels.has(r) }))
  return { name, rows, uncalculated }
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
    return book.SheetNames.map((name) => readSheet(name, book.Sheets[name] ?? {}))
  } catch (error) {
    const message = textOfError(error)
    if (/password|encrypt/i.test(message)) throw new PinciteError('file_unsupported', notice('sheet.encrypted'))
    throw new PinciteError('file_corrupt', notice('sheet.damaged', { reason: message }))
  }
}
