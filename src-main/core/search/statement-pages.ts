import type { Line } from '../../contract/document'
import { listDocuments, passageScope } from '../store/catalogue'
import type { Db } from '../store/connection'
import { getLines, linesOfEachPage, type PageLines } from '../store/content'
import { matchTerms } from '../store/keyword-index'
import { getPassages, passagesOnPage, type StoredPassage } from '../store/passages'
import { fold } from '../text/language/fold'
import { termsOf } from '../text/language/terms'
import { cellKind } from '../text/tables/figure'

// A report's main statements are known by their shape: titled pages of rows, one after another.

/** How a statement is called, in its title or in a question. */
export const STATEMENT_NAME =
  /\bstatements? of (?:consolidated )?[a-z&']+(?: (?!and\b)[a-z]{4,})?|\b(?!financial\b)[a-z&]+(?: flows?)? statements?\b(?! of)|\bbalance sheets?\b|\p{sc=Han}{2,4}表/gu
const TITLE = { withinLines: 8, maxChars: 130 }
const PAGE = { leastRows: 8, leastShareOfRows: 0.4, mostApart: 2, mostTried: 300 }
/** Results, position and cash. The others repeat a few of their rows. */
const MAIN_STATEMENTS = 3
const DOCUMENTS_REMEMBERED = 50

export type Statement = { page: number; title: string; rows: { label: string; passage: StoredPassage }[] }

const figuresIn = ({ cells = [] }: Line) => cells.slice(1).filter((cell) => cellKind(cell) === 'figure').length

function titleIn(line: Line): string | undefined {
  const text = line.text.replace(/\(.*/, '')
  const isShort = text.length <= TITLE.maxChars && !/[a-z][.:]$/.test(text) && figuresIn(line) === 0
  return isShort ? fold(text).match(STATEMENT_NAME)?.[0] : undefined
}

function statementOn(db: Db, docId: string, { page, first, last }: PageLines): Statement | null {
  const opening = getLines(db, docId, first, Math.min(last, first + TITLE.withinLines - 1))
  const title = opening.map(titleIn).find(Boolean)
  if (!title) return null
  const lines = getLines(db, docId, first, last)
  const filled = lines.filter((line) => line.cells?.[0] && figuresIn(line) > 0)
  if (filled.length < Math.max(PAGE.leastRows, PAGE.leastShareOfRows * lines.length)) return null
  const passages = getPassages(db, passagesOnPage(db, docId, page))
  const rows = filled.flatMap(({ n, cells = [] }) => {
    const passage = passages.find((one) => one.last >= n)
    return passage ? { label: cells[0] ?? '', passage } : []
  })
  return { page, title: title.trim(), rows }
}

/** A statement of changes in equity gives the same rows for each year in turn. */
function rowsOfItsOwn({ rows }: Statement): number {
  const byLabel = Map.groupBy(rows, ({ label }) => label.replace(/\d/g, ''))
  return [...byLabel.values()].filter((same) => same.length === 1).length
}

function findStatements(db: Db, docId: string): Statement[] {
  const words = [...new Set(termsOf('statement, sheet, 利润表, 负债表, 流量表').words)]
  const ids = matchTerms(db, 'words', words, passageScope(db, [docId]), 10 * PAGE.mostTried).map(({ id }) => id)
  const pages = [...new Set(getPassages(db, ids).flatMap(({ page }) => page ?? []))].slice(0, PAGE.mostTried)
  const tried = linesOfEachPage(db, docId).filter(({ page }) => pages.includes(page))
  const runs: Statement[][] = []
  for (const statement of tried.flatMap((page) => statementOn(db, docId, page) ?? [])) {
    const previous = runs.at(-1)?.at(-1)
    if (previous && statement.page - previous.page <= PAGE.mostApart) runs.at(-1)?.push(statement)
    else runs.push([statement])
  }
  const size = (run: readonly Statement[]) => run.reduce((sum, statement) => sum + rowsOfItsOwn(statement), 0)
  const [main = []] = runs.sort((a, b) => size(b) - size(a))
  // One that runs on to the next page repeats its title there.
  const whole = Array.from(Map.groupBy(main, ({ title }) => title).values(), (pages) => ({
    ...(pages[0] as Statement),
    rows: pages.flatMap(({ rows }) => rows),
  }))
  return whole.sort((a, b) => rowsOfItsOwn(b) - rowsOfItsOwn(a)).slice(0, MAIN_STATEMENTS)
}

const remembered = new WeakMap<Db, Map<string, Statement[]>>()

export function statementsOf(db: Db, docId: string): Statement[] {
  const known = remembered.get(db) ?? new Map<string, Statement[]>()
  remembered.set(db, known)
  // A document that is read anew has other passages.
  const key = `${docId} ${listDocuments(db, [docId])[0]?.firstPassage}`
  if (known.size > DOCUMENTS_REMEMBERED) known.clear()
  if (!known.has(key)) known.set(key, findStatements(db, docId))
  return known.get(key) ?? []
}
