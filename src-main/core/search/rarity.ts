import { countPassages } from '../store/catalogue'
import type { Db } from '../store/connection'
import { termFrequency } from '../store/keyword-index'
import type { Weighted } from '../text/language/match'
import type { Keyword } from '../text/language/terms'

export type Weigh = (keyword: Keyword) => Weighted

/** Weighs words by how few of the library's passages hold them. */
export function rarityIn(db: Db): Weigh {
  const passages = countPassages(db)
  const known = new Map<string, number>()
  return (keyword) => {
    const isOneCharacter = /^\P{ASCII}$/u.test(keyword.text)
    const holding =
      known.get(keyword.text) ?? termFrequency(db, isOneCharacter ? 'fragments' : 'words', [keyword.words.join(' ')])
    known.set(keyword.text, holding)
    return { ...keyword, weight: Math.log(1 + (passages + 10) / (holding + 1)) }
  }
}
