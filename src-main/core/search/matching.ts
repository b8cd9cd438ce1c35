import { squeeze } from '../text/language/fold'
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
