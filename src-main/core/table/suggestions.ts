import type { Span } from '../../contract/document'
import type { Column } from '../../contract/table'
import { loadLines } from '../evidence/lines'
import { spanOf } from '../evidence/spans'
import { lastingSimilarityOf } from '../models/similarity'
import type { SearchNeeds } from '../search/needs'
import { rarityIn } from '../search/rarity'
import { detectLanguage } from '../text/language/detect'
import { coverage, distinct, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import { candidatesIn } from './values/candidates'

const MOST = { compared: 30, offered: 3 }

/** The lines of a document that give any value of the column's type, the likeliest first. They are no answer. */
export async function linesWithValues({ db, encoders }: SearchNeeds, docId: string, column: Column): Promise<Span[]> {
  const { question } = column
  const keywords = distinct(keywordsOf(question)).map(rarityIn(db))
  const lines = loadLines(db, docId)
    .filter(({ text }) => candidatesIn(text, column).length > 0)
    .map(({ n, text }) => ({ n, text, share: coverage(keywords, [termSetOf(text), 1]) }))
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST.compared)
  const similarity = lastingSimilarityOf(encoders, detectLanguage(question) === 'english' ? 'english' : 'many')
  const cosines =
    (await similarity?.(
      question,
      lines.map(({ text }) => text),
    )) ?? []
  return lines
    .map(({ n, share }, i) => ({ n, score: share + (cosines[i] ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST.offered)
    .map(({ n }) => spanOf(db, { docId, first: n, last: n }))
}
