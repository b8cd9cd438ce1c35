import type { VectorSpace } from '../store/vectors'
import type { Encoders, Reach } from './encoders'

/** How near in meaning a text is to each of the others, as cosines. Empty if the embedder fails. */
export type Similarity = (text: string, others: readonly string[]) => Promise<number[]>

const cosine = (a: readonly number[] = [], b: readonly number[] = []) =>
  a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0) / (Math.hypot(...a) * Math.hypot(...b) || 1)

const MOST_REMEMBERED = 4000
/** The sentences of a draft are compared with the same lines again and again. */
const remembered = new WeakMap<Encoders, Map<string, Map<string, number[]>>>()

function similarityIn(encoders: Encoders, space: VectorSpace, vectors: Map<string, number[]>): Similarity {
  const compare: Similarity = async (text, others) => {
    const embedder = await encoders.embedder(space)
    if (vectors.size > MOST_REMEMBERED) vectors.clear()
    const unseen = [...new Set([text, ...others])].filter((each) => !vectors.has(each))
    const made = unseen.length > 0 ? await embedder.embedTexts(unseen) : []
    for (const [i, vector] of made.entries()) vectors.set(unseen[i] ?? '', vector)
    return others.map((other) => cosine(vectors.get(text), vectors.get(other)))
  }
  // Search has already told the user if the embedder cannot be reached.
  return (text, others) => compare(text, others).catch(() => [])
}

/** Null unless an embedder reads more than English. */
export function similarityOf(encoders: Encoders, vectors = new Map<string, number[]>()): Similarity | null {
  const space = encoders.vectorSpaces().find(({ englishOnly }) => !englishOnly)
  return space ? similarityIn(encoders, space, vectors) : null
}

/** By the best embedder that has this reach. It remembers its vectors from one call to the next. */
export function lastingSimilarityOf(encoders: Encoders, reach: Reach): Similarity | null {
  const space = encoders.vectorSpaces().find(({ englishOnly }) => !englishOnly || reach === 'english')
  if (!space) return null
  const spaces = remembered.get(encoders) ?? new Map<string, Map<string, number[]>>()
  const vectors = spaces.get(space.name) ?? new Map<string, number[]>()
  remembered.set(encoders, spaces.set(space.name, vectors))
  return similarityIn(encoders, space, vectors)
}
