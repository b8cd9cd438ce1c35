import type { Citation } from '../../contract/document'
import { PinciteError } from '../../contract/errors'
import type { Input } from '../../contract/methods'
import type { Selected } from '../../contract/note'
import { notice } from '../../contract/notice'
import type { CellAddress, CellSummary, Column } from '../../contract/table'
import { linesSelected } from '../evidence/selection'
import { citationOf } from '../evidence/spans'
import { resolveVersion } from '../library/scope'
import type { SearchNeeds } from '../search/needs'
import { type Db, transaction } from '../store/connection'
import { successorOf } from '../store/successions'
import { type Edit, type SavedCell, saveEdit, setReviewed } from '../store/table-cells'
import { requireCell } from './grid'
import { openingOf } from './outline'
import { valueIn } from './summarise'
import { isSameValue } from './values/candidates'
import { candidatesAmong, clausesOf } from './values/clauses'
import { valueOfTyped } from './values/typed-value'

const EXACT_TYPES: Column['type'][] = ['date', 'amount', 'duration']

function chosenLines(db: Db, row: string, selected: Selected): Citation {
  const docId = resolveVersion(db, selected.doc)
  const latest = (id: string) => successorOf(db, id) ?? id
  if (latest(docId) !== latest(row)) throw new PinciteError('usage', notice('review.otherDocument'))
  return citationOf(db, linesSelected(db, docId, selected), 1)
}

/** A person's word stands. Only a figure that the lines do not give is flagged, as it may be a slip. */
function typedSummary(db: Db, column: Column, typed: string, sources: readonly Citation[]): CellSummary {
  const value = valueOfTyped(typed, column)
  if (!value) return { state: 'not_there', value, clause: '' }
  const isFigure = EXACT_TYPES.includes(column.type) && /\d/.test(value.text)
  const isGiven = () => candidatesAmong(db, clausesOf(db, sources), column).some((one) => isSameValue(one.value, value))
  const note = isFigure && !isGiven() ? notice('cell.notBorneOut') : undefined
  return { state: 'found', value, clause: openingOf(sources), note }
}

async function editOf(
  needs: SearchNeeds,
  cell: SavedCell,
  column: Column,
  change: Pick<Edit, 'typed' | 'source'>,
  signal: AbortSignal,
): Promise<Edit> {
  const { typed, source } = change
  const sources = source ? [source] : (cell.answer?.citations ?? [])
  if (typed !== null) return { ...change, summary: typedSummary(needs.db, column, typed, sources) }
  const { value, note } =
    column.type === 'text' ? { value: null, note: undefined } : await valueIn(needs, column, sources, signal)
  return { ...change, summary: { state: 'found', value, clause: openingOf(sources), note } }
}

export async function editCell(
  needs: SearchNeeds,
  address: CellAddress,
  column: Column,
  request: Input<'tables.editCell'>,
  signal: AbortSignal,
): Promise<void> {
  const { db } = needs
  const { value, source, isReviewed, revert } = request
  const cell = requireCell(db, address)
  const earlier = revert ? null : cell.edit
  const isChanged = value !== undefined || source !== undefined
  // Pointing at lines takes back an earlier "there is none".
  const change = {
    typed: value ?? (earlier?.typed || null),
    source: source ? chosenLines(db, address.doc, source) : (earlier?.source ?? null),
  }
  const confirmed = earlier && isReviewed ? { ...earlier, isStale: false } : earlier
  const edit = isChanged ? await editOf(needs, cell, column, change, signal) : confirmed
  transaction(db, () => {
    saveEdit(db, address, edit)
    setReviewed(db, address, isReviewed ?? (cell.isReviewed && !isChanged && !revert))
  })
}
