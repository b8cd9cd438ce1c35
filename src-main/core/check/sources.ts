import { type EvidenceLine, loadLines } from '../evidence/lines'
import { findQuickly } from '../search/find-passages'
import type { SearchNeeds } from '../search/needs'
import { buildQuery } from '../search/query'
import { listDocuments } from '../store/catalogue'
import type { DocIds } from '../store/connection'
import { linesWithAmounts, type Numbered, numbersIn } from './figures/lines-with'

/** Up to `byWords` lines, each is compared with the sentence word by word, and up to `byMeaning` by meaning too. */
const MOST_LINES = { byWords: 1500, byMeaning: 60 }
const DOCUMENTS_FOR_AMOUNTS = 2
const PASSAGES = { byWords: 6, byMeaning: 4 }

/** A line that a sentence may rest on. `relevance` is how well search matched it, from 0 to 1. */
export type Source = EvidenceLine & { relevance?: number }
/** `likely` are those of the lines that are worth comparing by meaning. */
export type FindSources = (text: string) => Promise<{ all: readonly Source[]; likely: readonly Source[] }>

export const among =
  (lines: readonly Source[]): FindSources =>
  async () => ({ all: lines, likely: lines.slice(0, MOST_LINES.byMeaning) })

/** The lines of these documents that a sentence may rest on. */
export function searchIn(needs: SearchNeeds, docIds: DocIds): FindSources {
  const { db } = needs
  const documents = listDocuments(db, docIds)
  const count = documents.reduce((sum, { lineCount }) => sum + lineCount, 0)
  const whole = count <= MOST_LINES.byWords ? documents.flatMap(({ id }) => loadLines(db, id)) : null
  if (whole && count <= MOST_LINES.byMeaning) return among(whole)
  const numbered = new Map<string, Numbered[]>()
  function numberedIn(docId: string): Numbered[] {
    if (!numbered.has(docId)) numbered.set(docId, numbersIn(loadLines(db, docId)))
    return numbered.get(docId) ?? []
  }
  return async (text) => {
    const hits = await findQuickly(needs, buildQuery(db, docIds, text, []), docIds, PASSAGES.byWords)
    const found = hits.map((hit, rank) =>
      loadLines(db, hit.docId, hit.first, hit.last).map((line) => ({ ...line, relevance: whole ? 0 : 1 / (rank + 1) })),
    )
    const likely = found.slice(0, PASSAGES.byMeaning).flat()
    if (whole) return { all: whole, likely }
    const leading = [...new Set(hits.map(({ docId }) => docId))].slice(0, DOCUMENTS_FOR_AMOUNTS)
    const withAmounts = linesWithAmounts(text, () => leading.flatMap(numberedIn))
    return { all: [...withAmounts, ...found.flat()], likely: [...withAmounts, ...likely] }
  }
}
