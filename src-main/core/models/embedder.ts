import type { BaseEmbedding } from 'llamaindex'
import type { VectorSpace } from '../store/vectors'

/** A LlamaIndex embedding model, with the identity under which its vectors are stored. */
export type Embedder = VectorSpace & { digest: string; model: BaseEmbedding }

/** The direction that the vectors share, at unit length. */
export function meanDirection(vectors: readonly ArrayLike<number>[]): number[] {
  const sum = Array.from({ length: vectors[0]?.length ?? 0 }, (_, i) =>
    vectors.reduce((total, v) => total + (v[i] ?? 0), 0),
  )
  const length = Math.hypot(...sum) || 1
  return sum.map((value) => value / length)
}
