/** The direction that the vectors share, at unit length. */
export function meanDirection(vectors: readonly ArrayLike<number>[]): number[] {
  const sum = new Array<number>(vectors[0]?.length ?? 0).fill(0)
  for (const vector of vectors) for (let i = 0; i < sum.length; i++) sum[i] = (sum[i] ?? 0) + (vector[i] ?? 0)
  const length = Math.hypot(...sum) || 1
  return sum.map((value) => value / length)
}
