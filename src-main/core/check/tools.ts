import { rarityIn } from '../search/rarity'
import type { Services } from '../services'
import type { Similarity } from './across-languages'
import type { CheckTools } from './checker'

/** What the checker borrows from the library and the models. */
export function checkTools({ db, models }: Services): CheckTools {
  const vectors = new Map<string, number[]>()
  const similarity: Similarity = async (sentence, lines) => {
    const embedder = await models.embedder()
    if (!embedder) return []
    const unseen = [...new Set([sentence, ...lines])].filter((text) => !vectors.has(text))
    for (const [i, vector] of (await embedder.model.getTextEmbeddings(unseen)).entries())
      vectors.set(unseen[i] ?? '', vector)
    return lines.map((line) => embedder.model.similarity(vectors.get(sentence) ?? [], vectors.get(line) ?? []))
  }
  const isMultilingual = models.vectorSpace()?.englishOnly === false
  // Without the embedder such sentences are `unchecked`, which is still true.
  return { weigh: rarityIn(db), similarity: isMultilingual ? (...texts) => similarity(...texts).catch(() => []) : null }
}
