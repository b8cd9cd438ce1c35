import type { Db, DocIds } from '../store/connection'
import { pagesCalled } from '../store/content'
import { getPassages, passagesOnPage, type StoredPassage } from '../store/passages'
import { fold } from '../text/language/fold'
import { termsOf } from '../text/language/terms'
import { fewDocumentsMeant, type Query } from './query'

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth']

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

/** The one that shares the most words with the text. */
function bestOf(passages: readonly StoredPassage[], text: string): StoredPassage | undefined {
  const wanted = new Set(termsOf(text).words)
  const shared = (passage: StoredPassage) => new Set(termsOf(passage.text).words).intersection(wanted).size
  return passages.toSorted((a, b) => shared(b) - shared(a))[0]
}

/** A passage for each page that the question names. */
export const passagesOnPagesNamed = (db: Db, query: Query, docIds: DocIds) =>
  fewDocumentsMeant(query, docIds).flatMap((docId) =>
    pagesMentioned(fold(query.question))
      .flatMap((name) => pagesCalled(db, docId, name))
      .flatMap((page) => bestOf(getPassages(db, passagesOnPage(db, docId, page)), query.question) ?? []),
  )
