import { type Notice, notice } from '../../contract/notice'
import { formatResult } from '../calculate/formula'
import type { Sheet } from '../calculate/sheet'
import type { Group, QueryResult, SheetQuery } from '../calculate/sheet-query'
import type { Judged } from '../evidence/cite'
import { loadLines } from '../evidence/lines'
import { toRanges } from '../evidence/spans'
import type { Asking } from './asking'
import { type Body, joinBodies, plainly, quotation, sentenceBody } from './body'
import { withMeasure } from './calculation'
import { inWords } from './reply'

/** An answer is saved with the text of all that it cites. */
const MOST = { citedRows: 2000, citations: 400, shown: 40 }
const ASKS_FOR_EXTREME = /(?<!\bat )\b(?:most|least|(?:bigg|larg|small|high|low|b|cheap|great)est)\b|最[大小高低多少]/i

export type Queried = { question: string; sheet: Sheet; query: SheetQuery; result: QueryResult }

function testInWords({ column, test, value }: SheetQuery['where'][number]): Notice {
  if (test === '=') return notice('sheet.is', { column, value })
  if (test === '!=') return notice('sheet.isNot', { column, value })
  if (test === 'contains') return notice('sheet.contains', { column, value })
  return notice('sheet.compares', { column, sign: test.replace('>=', '≥').replace('<=', '≤'), value })
}

function queryInWords(asking: Asking, { operation, column, where, groupBy }: SheetQuery): string {
  const tests = where.map((each, i) => {
    const values = { test: testInWords(each) }
    const isAlternative =
      each.test === '=' && where.slice(0, i).some((other) => other.test === '=' && other.column === each.column)
    return i === 0 ? notice('sheet.where', values) : notice(isAlternative ? 'sheet.or' : 'sheet.and', values)
  })
  const what = notice('sheet.operation', { operation: operation.replace(' ', '_'), column: column ?? '' })
  const grouping = groupBy ? [notice('sheet.by', { column: groupBy })] : []
  return [what, ...grouping, ...tests].map((phrase) => inWords(asking, phrase)).join('')
}

function verdictOn({ question, sheet, query, result }: Queried): Pick<Judged, 'support' | 'reason' | 'note'> {
  const { units, unreadable, rowsRead } = result
  const isOneSum = !query.groupBy && ['sum', 'count', 'average'].includes(query.operation)
  if (isOneSum && ASKS_FOR_EXTREME.test(question))
    return { support: 'partial', reason: 'doubtful', note: notice('sheet.otherQuestion') }
  if (units.length > 1) return { support: 'partial', reason: 'partly_held', note: notice('sheet.mixedUnits') }
  if (unreadable > 0)
    return { support: 'partial', reason: 'partly_held', note: notice('sheet.unreadable', { count: unreadable }) }
  return {
    support: 'supported',
    reason: 'computed',
    note: notice('sheet.workedOut', { count: rowsRead, name: sheet.name }),
  }
}

function figureOf(asking: Asking, { query, result }: Queried, { value }: Group): string {
  if (typeof value !== 'number') return value ?? '–'
  const hasMeasure = !/^count|^list/.test(query.operation) && result.units.length === 1
  return hasMeasure ? withMeasure(asking, formatResult(value), result.units[0], result.scale) : formatResult(value)
}

/** The group's rows, as far as its share of the limits allows. */
function citedFor({ sheet, result }: Queried, { rows }: Group): Judged['lines'] {
  const groups = Math.min(result.groups.length, MOST.shown)
  const lines = rows.slice(0, MOST.citedRows / groups).map((n) => ({ docId: sheet.docId, n }))
  const end =
    toRanges(lines)
      .slice(0, MOST.citations / groups)
      .at(-1)?.last ?? 0
  return lines.filter(({ n }) => n <= end)
}

function tableOfGroups(asking: Asking, queried: Queried): Body {
  const { query, result } = queried
  const row = (...cells: string[]) => ({ text: cells.join(' | '), cells })
  const header: Judged = {
    ...row(query.groupBy ?? '', query.column ?? inWords(asking, notice('sheet.rows'))),
    support: 'unchecked',
    lines: [],
  }
  const groups = result.groups.slice(0, MOST.shown).map((group) => ({
    ...row(group.name, figureOf(asking, queried, group)),
    ...verdictOn(queried),
    lines: citedFor(queried, group),
  }))
  return {
    blocks: [{ kind: 'table', first: 1, last: groups.length + 1, hasHeader: true }],
    judged: [header, ...groups],
  }
}

/** The query in words, with its result and the rows behind that. */
export function sheetAnswer(asking: Asking, queried: Queried): Body {
  const { sheet, query, result } = queried
  const values = { query: queryInWords(asking, query), total: result.rowsRead }
  const [only] = result.groups
  if (!only) {
    const lines = [{ docId: sheet.docId, n: sheet.blocks[0]?.first ?? 1 }]
    const text = inWords(asking, notice('sheet.noRows', values))
    return sentenceBody({
      text,
      support: 'partial',
      reason: 'doubtful',
      note: notice('sheet.maySpellOtherwise'),
      lines,
    })
  }
  const opening = inWords(asking, notice('sheet.result', { ...values, matched: result.rowsMatched }))
  if (query.groupBy) return joinBodies([plainly(opening.trim()), tableOfGroups(asking, queried)])
  const showsRows = ['list', 'highest', 'lowest'].includes(query.operation)
  const rows = (showsRows ? only.rows.slice(0, MOST.shown) : []).flatMap((n) =>
    loadLines(asking.needs.db, sheet.docId, n, n),
  )
  const text = query.operation === 'list' ? opening.trim() : opening + figureOf(asking, queried, only)
  return joinBodies([
    sentenceBody({ text, ...verdictOn(queried), lines: citedFor(queried, only) }),
    quotation(rows, 'item'),
  ])
}

export function leftOutOf(queried: Queried): Notice[] {
  const { groups, rowsMatched, totalsLeftOut } = queried.result
  const uncited = groups
    .slice(0, MOST.shown)
    .reduce((sum, group) => sum + group.rows.length - citedFor(queried, group).length, 0)
  const unshown =
    (queried.query.operation === 'list' && !queried.query.groupBy ? rowsMatched : groups.length) - MOST.shown
  return [
    ...(totalsLeftOut > 0 ? [notice('sheet.totalsLeftOut', { count: totalsLeftOut })] : []),
    ...(uncited > 0 ? [notice('sheet.uncited', { count: uncited })] : []),
    ...(unshown > 0 ? [notice('answer.moreLines', { count: unshown })] : []),
  ]
}
