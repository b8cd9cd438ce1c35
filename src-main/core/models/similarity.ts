import type { Encoders } from './encoders'

/** How near in meaning a text is to each of the others, as cosines. Empty if the embedder fails. */
export type Similarity = (text: string, others: readonly string[]) => Promise<number[]>

const cosine = (a: readonly number[] = [], b: readonly number[] = []) =>
  a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0) / (Math.hypot(...a) * Math.hypot(...b) || 1)

/** Null unless an embedder reads more than English: comparing across languages is all that this is for. */
export function similarityOf(encoders: Encoders, vectors = new Map<string, number[]>()): Similarity | null {
  const space = encoders.vectorSpaces().find(({ englishOnly }) => !englishOnly)
  if (!space) return null
  const compare: Similarity = async (text, others) => {
    const embedder = await encoders.embedder(space)
    const unseen = [...new Set([text, ...others])].filter((each) => !vectors.has(each))
    const made = unseen.length > 0 ? await embedder.embedTexts(unseen) : []
    for (const [i, vector] of made.entries()) vectors.set(unseen[i] ?? '', vector)
    return others.map((other) => cosine(vectors.get(text), vectors.get(other)))
  }
  // Search has already told the user if the embedder cannot be reached.
  return (text, others) => compare(text, others).catch(() => [])
}
