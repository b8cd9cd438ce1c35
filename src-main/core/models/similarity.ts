import type { Models } from './models'

/** How near in meaning a text is to each of the others, as cosines. Empty if the embedder fails. */
export type Similarity = (text: string, others: readonly string[]) => Promise<number[]>

/** Null unless the embedder reads more than English: comparing across languages is all that this is for. */
export function similarityOf(models: Models, vectors = new Map<string, number[]>()): Similarity | null {
  if (models.vectorSpace()?.englishOnly !== false) return null
  const compare: Similarity = async (text, others) => {
    const embedder = await models.embedder()
    if (!embedder) return []
    const unseen = [...new Set([text, ...others])].filter((each) => !vectors.has(each))
    const made = unseen.length > 0 ? await embedder.model.getTextEmbeddings(unseen) : []
    for (const [i, vector] of made.entries()) vectors.set(unseen[i] ?? '', vector)
    return others.map((other) => embedder.model.similarity(vectors.get(text) ?? [], vectors.get(other) ?? []))
  }
  // Search has already told the user if the embedder cannot be reached.
  return (text, others) => compare(text, others).catch(() => [])
}
