import { setImmediate as yieldToEvents } from 'node:timers/promises'
import { z } from 'zod'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Db } from '../store/connection'
import { fold } from '../text/language/fold'
import { MONTHS } from '../text/language/quantities'
import { numberOf, writtenFigure } from '../text/tables/figure'
import { type Column, isoDateOf, rowsOf, type Sheet, type SheetRow } from './sheet'

// A query is data, not a program: it can only read one table, row by row.

const MOST_MS = 20_000
export const OPERATIONS = ['sum', 'count', 'average', 'highest', 'lowest', 'count distinct', 'list'] as const
export const TESTS = ['=', '!=', '>', '>=', '<', '<=', 'contains'] as const

export const SheetQuery = z.object({
  where: z.array(z.object({ column: z.string(), test: z.enum(TESTS), value: z.coerce.string() })).default([]),
  operation: z.enum(OPERATIONS),
  column: z.string().nullish(),
  groupBy: z.string().nullish(),
})
export type SheetQuery = z.infer<typeof SheetQuery>

/** `rows` are the numbers of the lines that the value rests on. Null where there was nothing to work it out from. */
export type Group = { name: string; value: number | string | null; rows: number[] }
export type QueryResult = {
  groups: Group[]
  rowsRead: number
  rowsMatched: number
  totalsLeftOut: number
  /** Rows that hold something else than a number or a date where the query needs one. */
  unreadable: number
  units: string[]
  scale: number
}

type Value = number | string | null

function valueIn({ cells, figures }: SheetRow, { source, kind, period }: Column): Value {
  if (kind === 'number') return figures.get(source)?.value ?? null
  if (kind === 'text') return cells[source] ?? ''
  return isoDateOf(cells[source] ?? '')?.slice(0, period && { year: 4, month: 7 }[period]) ?? null
}

/** A month without a year is given as "-03". */
function dateWanted(text: string): string | null {
  const month = /^\d\d?$/.test(text)
    ? Number(text)
    : MONTHS.findIndex((name) => text.length > 2 && fold(name).startsWith(fold(text))) + 1
  if (month >= 1 && month <= 12) return `-${String(month).padStart(2, '0')}`
  return isoDateOf(text) ?? /^\d{4}$/.exec(text)?.[0] ?? null
}

/** As much of a date as is wanted, so that a year or a month stands for all of its days. */
const partOf = (date: string, wanted: string) =>
  wanted.startsWith('-') ? date.slice(4, 7) : date.slice(0, wanted.length)

function wantedIn({ kind }: Column, text: string): Value {
  if (kind !== 'number') return kind === 'date' ? dateWanted(text.trim()) : fold(text).trim()
  const figure = writtenFigure(text)
  const value = figure && numberOf(figure, '.')
  return value === null ? null : value * (figure?.scale ?? 1)
}

function passes(
  found: Value,
  test: SheetQuery['where'][number]['test'],
  wanted: number | string,
  kind: Column['kind'],
): boolean {
  if (found === null) return false
  const comparable = (text: string) => (kind === 'date' ? partOf(text, String(wanted)) : fold(text).trim())
  const own = typeof found === 'number' ? found : comparable(found)
  const outcomes = {
    '=': own === wanted,
    '!=': own !== wanted,
    '>': own > wanted,
    '>=': own >= wanted,
    '<': own < wanted,
    '<=': own <= wanted,
  }
  return test === 'contains' ? String(own).includes(String(wanted)) : outcomes[test]
}

function aggregate(
  operation: SheetQuery['operation'],
  entries: readonly { n: number; value: Value }[],
): Omit<Group, 'name'> {
  const rows = entries.map(({ n }) => n)
  const values = entries.flatMap(({ value }) => (value === null || value === '' ? [] : [value]))
  if (operation === 'count' || operation === 'list') return { value: rows.length, rows }
  if (operation === 'count distinct') return { value: new Set(values.map((value) => fold(String(value)))).size, rows }
  if (values.length === 0) return { value: null, rows }
  if (operation === 'highest' || operation === 'lowest') {
    const value = values.reduce((best, each) => (each > best === (operation === 'highest') ? each : best))
    return { value, rows: entries.filter((entry) => entry.value === value).map(({ n }) => n) }
  }
  const sum = values.reduce((all: number, value) => all + Number(value), 0)
  return { value: operation === 'sum' ? sum : sum / values.length, rows }
}

/** The query with the sheet's own columns. Null if it asks for what the sheet cannot give. */
function bind({ columns }: Sheet, { where, operation, column, groupBy }: SheetQuery) {
  const called = (name: string | null | undefined) => columns.find((each) => fold(each.name) === fold(name ?? ''))
  const tests = where.flatMap(({ column: name, test, value }) => {
    const own = called(name)
    const wanted = own ? wantedIn(own, value) : null
    return own && wanted !== null && (own.kind !== 'text' || !/[<>]/.test(test)) ? { own, test, wanted } : []
  })
  const isCounting = operation === 'count' || operation === 'list'
  const target = isCounting ? undefined : called(column)
  const fits =
    operation === 'count distinct'
      ? target
      : target?.kind === 'number' || (target?.kind === 'date' && /est$/.test(operation))
  const isSound = tests.length === where.length && (isCounting || fits) && (!groupBy || called(groupBy))
  return isSound ? { tests, target, grouping: called(groupBy) } : null
}

/** Null if the query does not fit the sheet. */
export async function runQuery(
  db: Db,
  sheet: Sheet,
  query: SheetQuery,
  signal: AbortSignal,
  mostMs = MOST_MS,
): Promise<QueryResult | null> {
  const bound = bind(sheet, query)
  if (!bound) return null
  const { tests, target, grouping } = bound
  // No row is equal to two things, so "= North" and "= South" mean either.
  const conditions = [...Map.groupBy(tests, (each, i) => (each.test === '=' ? each.own : i)).values()]
  const needed = [...tests.map(({ own }) => own), ...(target ? [target] : [])]
  const deadline = Date.now() + mostMs
  const entries: { n: number; value: Value; group: string }[] = []
  const tally = { rowsRead: 0, totalsLeftOut: 0, unreadable: 0, scale: 1 }
  const units = new Set<string>()
  for (const rows of rowsOf(db, sheet)) {
    if (Date.now() >= deadline) throw new PinciteError('usage', notice('sheet.tooSlow', { name: sheet.name }))
    for (const row of rows) {
      tally[row.isTotal ? 'totalsLeftOut' : 'rowsRead']++
      if (row.isTotal) continue
      if (row.cells.length === 0 || needed.some((own) => row.cells[own.source] && valueIn(row, own) === null))
        tally.unreadable++
      const isMatch = conditions.every((any) =>
        any.some(({ own, test, wanted }) => passes(valueIn(row, own), test, wanted, own.kind)),
      )
      if (!isMatch || row.cells.length === 0) continue
      const figure = target && row.figures.get(target.source)
      if (figure) units.add(`${figure.unit ?? ''}×${figure.scale}`)
      tally.scale = figure?.scale ?? tally.scale
      entries.push({
        n: row.n,
        value: target ? valueIn(row, target) : null,
        group: grouping ? String(valueIn(row, grouping) ?? '') : '',
      })
    }
    await yieldToEvents()
    signal.throwIfAborted()
  }
  const groups = Array.from(Map.groupBy(entries, ({ group }) => fold(group).trim()).values(), (own) => ({
    name: own[0]?.group ?? '',
    ...aggregate(query.operation, own),
  }))
  const inOrder = (a: Group, b: Group) =>
    grouping?.kind === 'date'
      ? a.name.localeCompare(b.name)
      : (query.operation === 'lowest' ? -1 : 1) * (Number(b.value) - Number(a.value))
  return {
    ...tally,
    groups: groups.sort(inOrder),
    rowsMatched: entries.length,
    units: [...units].map((unit) => unit.split('×')[0] ?? ''),
  }
}
