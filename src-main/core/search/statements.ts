import type { Similarity } from '../models/similarity'
import type { Db, DocIds } from '../store/connection'
import type { StoredPassage } from '../store/passages'
import { fold } from '../text/language/fold'
import { coverage, distinct, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import { fewDocumentsMeant, type Query } from './query'
import { STATEMENT_NAME, type Statement, statementsOf } from './statement-pages'

// People ask for measures, which filings seldom print. What a measure is made of is in the main statements.

/** A question is about figures if its meaning is near this topic, or, with no embedder, if a row has its words. */
const FIGURES = { topic: 'financial ratio, margin, profit, assets or cash flow', leastCosine: 0.28, leastWords: 0.25 }
const LEAST_FIT_OF_NAME = 0.5
/** A statement is known by this many of its rows. */
const LEADING_ROWS = 3
const MOST_OFFERED = 3
const PERIODS = /\b(?:fy|cy|q[1-4])? ?\d{2,4}\b|\bq[1-4]\b/gi

/** The cosine, where there is an embedder, and half the share of the text's words that each label has. */
async function nearnessOf(text: string, labels: readonly string[], similarity: Similarity | null): Promise<number[]> {
  const cosines = (await similarity?.(text, labels)) ?? []
  const words = distinct(keywordsOf(text)).map((word) => ({ ...word, weight: 1 }))
  return labels.map((label, i) => (cosines[i] ?? 0) + coverage(words, [termSetOf(label), 1]) / 2)
}

async function matched(text: string, { title, rows }: Statement, similarity: Similarity | null) {
  const [ofTitle = 0, ...ofRows] = await nearnessOf(text, [title, ...rows.map(({ label }) => label)], similarity)
  const leading = ofRows.toSorted((a, b) => b - a).slice(0, LEADING_ROWS)
  const ofLeading = leading.reduce((sum, value) => sum + value, 0) / LEADING_ROWS
  return { ofTitle, ofLeading, nearest: leading[0] ?? 0, passage: rows[ofRows.indexOf(leading[0] ?? 0)]?.passage }
}

/** The nearest rows of each statement that the question names, and of the others if it is about figures. */
export async function statementsFor(
  db: Db,
  query: Query,
  docIds: DocIds,
  similarity: Similarity | null,
): Promise<{ named: StoredPassage[]; suggested: StoredPassage[] }> {
  const statements = fewDocumentsMeant(query, docIds).flatMap((docId) => statementsOf(db, docId))
  if (statements.length === 0) return { named: [], suggested: [] }
  const names = fold(`${query.subject} ${query.question} ${query.aside}`).match(STATEMENT_NAME) ?? []
  const asked = fold(query.topic).replace(PERIODS, ' ')
  const [toFigures] = (await similarity?.(asked, [FIGURES.topic])) ?? []
  if (names.length === 0 && toFigures !== undefined && toFigures < FIGURES.leastCosine)
    return { named: [], suggested: [] }

  async function matchAll(text: string) {
    const matches = []
    // One after another, so that what they have in common is embedded once.
    for (const statement of statements) matches.push(await matched(text, statement, similarity))
    return matches
  }
  const rows = await matchAll(asked.replace(STATEMENT_NAME, ' '))
  const named = new Set<(typeof rows)[number]>()
  for (const name of new Set(names)) {
    const fits = (await matchAll(name)).map(({ ofTitle, ofLeading }) => ofTitle + ofLeading)
    const best = rows[fits.indexOf(Math.max(...fits))]
    if (best && Math.max(...fits) >= LEAST_FIT_OF_NAME) named.add(best)
  }
  const isAboutFigures =
    toFigures === undefined
      ? rows.some(({ nearest }) => nearest >= FIGURES.leastWords)
      : toFigures >= FIGURES.leastCosine
  const others =
    named.size > 0 || isAboutFigures
      ? rows.filter((one) => !named.has(one)).sort((a, b) => b.ofLeading - a.ofLeading)
      : []
  const passagesOf = (some: typeof rows) => some.flatMap(({ passage }) => passage ?? [])
  return {
    named: passagesOf([...named]),
    suggested: passagesOf(others).slice(0, Math.max(0, MOST_OFFERED - named.size)),
  }
}
