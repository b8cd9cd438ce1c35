import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import { squeeze } from '../text/language/fold'
import { matchesIn } from '../text/language/match'
import type { Hit } from './find-passages'
import type { Query } from './query'

/** Without a word in common, a passage matches by meaning from here on. Nonsense is about 0.2 from anything. */
const LEAST = { cosine: 0.3, logit: -4 }
const QUOTED = /["“「]([^"“”「」]+)["”」]/g

/** The hits that have to do with the query. A phrase in quotation marks has to be there. */
export function matchingOnly(hits: readonly Hit[], { question }: Query, typed: string): Hit[] {
  const holds = (hit: Hit, phrase: string) => squeeze(`${hit.context} ${hit.text}`).includes(squeeze(phrase))
  const phrases = Array.from(question.matchAll(QUOTED), ([, phrase = '']) => phrase)
  const isRelated = ({ parts, cosine = 0, logit, isPointedAt }: Hit) =>
    isPointedAt || (parts?.keywords ?? 0) > 0 || cosine >= LEAST.cosine || (logit ?? LEAST.logit) > LEAST.logit
  return hits
    .filter((hit) => isRelated(hit) && phrases.every((phrase) => holds(hit, phrase)))
    .sort((a, b) => Number(holds(b, typed)) - Number(holds(a, typed)))
}

/** The line with the very words, or else with most of them. Undefined for a match by meaning alone. */
export function bestLineOf(db: Db, { docId, first, last }: Hit, typed: string): number | undefined {
  const scored = getLines(db, docId, first, last).map(({ n, text }) => {
    const words = new Set(matchesIn(text, typed).map(([start, end]) => squeeze(text.slice(start, end))))
    return { n, isExact: Number(squeeze(text).includes(squeeze(typed))), letters: [...words].join('').length }
  })
  const [best] = scored.sort((a, b) => b.isExact - a.isExact || b.letters - a.letters)
  return best && best.isExact + best.letters > 0 ? best.n : undefined
}
