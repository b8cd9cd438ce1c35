import { notice } from '../../contract/notice'
import { formatResult } from '../calculate/formula'
import { type Sheet, sheetAt } from '../calculate/sheet'
import { type Group, type QueryResult, runQuery, type SheetQuery } from '../calculate/sheet-query'
import type { Judged } from '../evidence/cite'
import { loadLines } from '../evidence/lines'
import { toRanges } from '../evidence/spans'
import type { ChatModel } from '../models/ports'
import { termSetOf } from '../text/language/match'
import { type Body, joinBodies, quotation, sentenceBody } from './body'
import { withMeasure } from './calculation'
import type { Plan } from './plan'
import { sheetPrompt } from './prompts'
import { inWords } from './reply'
import { noting } from './trail'
import { write } from './write'

/** An answer is saved with the text of all that it cites. */
const MOST = { citedRows: 2000, citations: 400, groups: 40, listedRows: 40 }
const LEADING_RELEVANCE = 1 / 3

/** The table of records that the leading lines are in. */
export function sheetOf({ asking, given, task }: Plan, model: ChatModel): Sheet | null {
  const leading = given
    .filter(({ relevance }) => relevance >= LEADING_RELEVANCE)
    .sort((a, b) => b.relevance - a.relevance)
  const row = leading.find(({ kind }) => kind === 'table')
  return row && model.capable && task === 'lookup' ? sheetAt(asking.needs.db, row) : null
}

/** Each column's values that the question may mean, so that the model spells them as the sheet does. */
function relatedValues({ given, query }: Plan, { docId, columns }: Sheet): Map<string, string[]> {
  const asked = termSetOf(query.text).words
  const rows = given.filter((line) => line.docId === docId && line.needs.length + line.n > line.blockStart)
  const valuesOf = (source: number) => rows.flatMap(({ cells }) => cells?.[source] ?? [])
  const isAsked = (value: string) => value.length < 60 && !termSetOf(value).words.isDisjointFrom(asked)
  return new Map(
    columns
      .filter(({ kind }) => kind === 'text')
      .map(({ name, source }) => [
        name,
        valuesOf(source)
          .filter((value) => value !== name && isAsked(value))
          .slice(0, 3),
      ]),
  )
}

function queryInWords({ asking }: Plan, { operation, column, where, groupBy }: SheetQuery): string {
  const tests = where.map(({ column: name, test, value }, i) => {
    const isAlternative = test === '=' && where.slice(0, i).some((other) => other.test === '=' && other.column === name)
    const worded = { '=': 'sheet.is', '!=': 'sheet.isNot', contains: 'sheet.contains' } as const
    const phrase = Object.hasOwn(worded, test)
      ? notice(worded[test as keyof typeof worded], { column: name, value })
      : notice('sheet.compares', { column: name, sign: test.replace('>=', '≥').replace('<=', '≤'), value })
    return notice(i === 0 ? 'sheet.where' : isAlternative ? 'sheet.or' : 'sheet.and', { test: phrase })
  })
  const what = notice('sheet.operation', { operation: operation.replace(' ', '_'), column: column ?? '' })
  return [what, ...(groupBy ? [notice('sheet.by', { column: groupBy })] : []), ...tests]
    .map((phrase) => inWords(asking, phrase))
    .join('')
}

function bodyOf(plan: Plan, sheet: Sheet, query: SheetQuery, result: QueryResult): { body: Body; uncited: number } {
  const { asking } = plan
  const { groups, rowsMatched, rowsRead, units, scale, unreadable } = result
  const shown = groups.slice(0, MOST.groups)
  const isCount = /^count|^list/.test(query.operation)
  const figureOf = ({ value }: Group) =>
    typeof value === 'number'
      ? withMeasure(asking, formatResult(value), isCount || units.length > 1 ? null : units[0], isCount ? 1 : scale)
      : (value ?? '–')
  const doubt =
    units.length > 1 ? notice('sheet.mixedUnits') : unreadable > 0 && notice('sheet.unreadable', { count: unreadable })
  const verdict: Pick<Judged, 'support' | 'reason' | 'note'> = doubt
    ? { support: 'partial', reason: 'partly_held', note: doubt }
    : {
        support: 'supported',
        reason: 'computed',
        note: notice('sheet.workedOut', { count: rowsRead, name: sheet.name }),
      }
  let uncited = 0
  function cited({ rows }: Pick<Group, 'rows'>): Judged['lines'] {
    const lines = rows.slice(0, MOST.citedRows / shown.length).map((n) => ({ docId: sheet.docId, n }))
    const end =
      toRanges(lines)
        .slice(0, MOST.citations / shown.length)
        .at(-1)?.last ?? 0
    const kept = lines.filter(({ n }) => n <= end)
    uncited += rows.length - kept.length
    return kept
  }
  const values = { query: queryInWords(plan, query), matched: rowsMatched, total: rowsRead }
  const [only] = shown
  if (!only) {
    const header = [{ docId: sheet.docId, n: sheet.blocks[0]?.first ?? 1 }]
    const text = inWords(asking, notice('sheet.noRows', { query: values.query, total: rowsRead }))
    return {
      body: sentenceBody({
        text,
        support: 'partial',
        reason: 'doubtful',
        note: notice('sheet.maySpellOtherwise'),
        lines: header,
      }),
      uncited,
    }
  }
  const opening = inWords(asking, notice('sheet.result', values))
  if (query.groupBy) {
    const row = (cells: string[], rest: Partial<Judged>): Judged => ({
      text: cells.join(' | '),
      cells,
      support: 'unchecked',
      lines: [],
      ...rest,
    })
    const judged = [
      row([query.groupBy, query.column ?? inWords(asking, notice('sheet.rows'))], {}),
      ...shown.map((group) => row([group.name, figureOf(group)], { ...verdict, lines: cited(group) })),
    ]
    const table: Body = { blocks: [{ kind: 'table', first: 1, last: judged.length, hasHeader: true }], judged }
    return {
      body: joinBodies([sentenceBody({ text: opening.trim(), support: 'unchecked', lines: [] }), table]),
      uncited,
    }
  }
  const isListing = query.operation === 'list'
  const listed = isListing || /est$/.test(query.operation) ? only.rows.slice(0, MOST.listedRows) : []
  const rows = listed.flatMap((n) => loadLines(asking.needs.db, sheet.docId, n, n))
  const sentence = { text: isListing ? opening.trim() : `${opening}${figureOf(only)}`, ...verdict, lines: cited(only) }
  return { body: joinBodies([sentenceBody(sentence), quotation(rows, 'item')]), uncited }
}

/** The model names a query, and code runs it over every row. The body is null if the sheet cannot answer. */
export async function askSheet(plan: Plan, model: ChatModel, sheet: Sheet): Promise<{ plan: Plan; body: Body | null }> {
  const { asking } = plan
  asking.emit({
    type: 'step',
    step: 'answer',
    label: notice('step.queryingSheet', { name: sheet.name, count: sheet.rowCount }),
  })
  const { move, trail } = await write(asking, model, sheetPrompt(plan, model, sheet, relatedValues(plan, sheet)))
  const result = move.kind === 'query' ? await runQuery(asking.needs.db, sheet, move.query, asking.signal) : null
  if (move.kind !== 'query' || !result) return { plan: noting(plan, { usage: trail.usage }), body: null }
  const { body, uncited } = bodyOf(plan, sheet, move.query, result)
  const hidden =
    move.query.operation === 'list' ? result.rowsMatched - MOST.listedRows : result.groups.length - MOST.groups
  const leftOut = [
    ...(result.totalsLeftOut > 0 ? [notice('sheet.totalsLeftOut', { count: result.totalsLeftOut })] : []),
    ...(uncited > 0 ? [notice('sheet.uncited', { count: uncited })] : []),
    ...(hidden > 0 ? [notice('answer.moreLines', { count: hidden })] : []),
  ]
  const rowsRead = { docId: sheet.docId, count: sheet.rowCount + sheet.blocks.length }
  return { plan: noting({ ...plan, rowsRead }, trail, { leftOut }), body }
}
