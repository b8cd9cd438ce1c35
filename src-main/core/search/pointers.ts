import { passageScope } from '../store/catalogue'
import type { Db, DocIds } from '../store/connection'
import { getLines, pagesCalled } from '../store/content'
import { matchTerms } from '../store/keyword-index'
import { getPassages, passagesOnPage, type StoredPassage } from '../store/passages'
import { fold } from '../text/language/fold'
import { termsOf } from '../text/language/terms'
import { STATEMENTS, type Statement } from './finance-glossary'
import type { Query } from './query'

// Some questions say where to look: on a page, or in a financial statement. Those places come before any ranking.

const STATEMENT_CANDIDATES = 30
/** A statement's title is a short line near the top of its page, and the page is mostly rows. */
const TITLE = { withinLines: 8, maxChars: 130, leastRows: 8 }
const MAX_DOCUMENTS = 3
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth']

/** A place that the question points at. `rows` are words for the lines wanted there. */
export type Pointer = { passage: StoredPassage; rows: string }

function pagesMentioned(folded: string): string[] {
  const numbered = Array.from(
    folded.matchAll(/\b(?:page|p\.|slide|seite) ?\(?(\d{1,4})\b|第 ?(\d{1,4}) ?页/g),
    ([, a, b]) => a ?? b ?? '',
  )
  const counted = ORDINALS.flatMap((word, i) =>
    new RegExp(`\\b${word} (?:page|slide)\\b`).test(folded) ? [String(i + 1)] : [],
  )
  const cover = /\b(?:cover|title|front) page\b|\bon the cover\b|封面|首页/.test(folded) ? ['1'] : []
  return [
    ...new Set([
      ...numbered,
      ...counted,
      ...cover,
      ...(/\blast (?:page|slide)\b|最后一页/.test(folded) ? ['last'] : []),
    ]),
  ]
}

function bestOf(passages: readonly StoredPassage[], text: string): StoredPassage | undefined {
  const wanted = new Set(termsOf(text).words)
  const shared = (passage: StoredPassage) => new Set(termsOf(passage.text).words).intersection(wanted).size
  return passages.toSorted((a, b) => shared(b) - shared(a))[0]
}

function findStatement(db: Db, statement: Statement, docIds: DocIds): StoredPassage[] {
  const { title, searchText } = STATEMENTS[statement]
  const words = [...new Set(termsOf(searchText).words)]
  const candidates = matchTerms(db, 'words', words, passageScope(db, docIds), STATEMENT_CANDIDATES)
  const pages = getPassages(
    db,
    candidates.map(({ id }) => id),
  ).flatMap(({ docId, page }) => {
    const onPage = page === null ? [] : getPassages(db, passagesOnPage(db, docId, page))
    const [first, last] = [onPage[0], onPage.at(-1)]
    if (!first || !last) return []
    const lines = getLines(db, docId, Math.max(1, first.first - 3), last.last).filter((line) => line.page === page)
    const isTitle = ({ text, cells }: (typeof lines)[number]) =>
      !cells && text.length <= TITLE.maxChars && !/[a-z][.:]$/.test(text) && title.test(fold(text))
    const isStatement =
      lines.slice(0, TITLE.withinLines).some(isTitle) && lines.filter(({ cells }) => cells).length >= TITLE.leastRows
    return isStatement ? [onPage] : []
  })
  // The statement itself comes before the notes and schedules that restate it.
  return (
    pages
      .filter(([passage]) => passage?.docId === pages[0]?.[0]?.docId)
      .toSorted((a, b) => (a[0]?.first ?? 0) - (b[0]?.first ?? 0))[0] ?? []
  )
}

/** `docIds` are the documents that the question is about, as far as that is known. */
export function pointersIn(db: Db, query: Query, docIds: DocIds): Pointer[] {
  const meant = docIds ?? query.searched
  const few = meant.length <= MAX_DOCUMENTS ? meant : []
  const onPages = few.flatMap((docId) =>
    pagesMentioned(fold(query.question))
      .flatMap((name) => pagesCalled(db, docId, name))
      .map((page) => ({ passages: getPassages(db, passagesOnPage(db, docId, page)), rows: '' })),
  )
  const inStatements = (Object.entries(query.statements) as [Statement, string][]).map(([statement, rows]) => ({
    passages: findStatement(db, statement, docIds),
    rows,
  }))
  return [...onPages, ...inStatements].flatMap(({ passages, rows }) => {
    const passage = bestOf(passages, `${query.question} ${rows}`)
    return passage ? [{ passage, rows }] : []
  })
}
