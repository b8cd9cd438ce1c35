// A sketch holds a block of vectors at a bit for each dimension: whether it is above or below the block's mean.
// It tells well enough which vectors are worth comparing exactly, from a thirtieth of the bytes.
//
// Layout: the mean, then a scale and a correction for each vector (32-bit floats); each vector's place in the block
// (16 bits); then each vector's bits.

const bytesFor = (dimensions: number) => Math.ceil(dimensions / 8)

function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number)
  return sum
}

function partsOf(buffer: ArrayBufferLike, dimensions: number, count: number) {
  const mean = new Float32Array(buffer, 0, dimensions)
  const factors = new Float32Array(buffer, mean.byteLength, 2 * count)
  const places = new Uint16Array(buffer, factors.byteOffset + factors.byteLength, count)
  return { mean, factors, places, bits: new Uint8Array(buffer, places.byteOffset + places.byteLength) }
}

const bytesForEach = (dimensions: number) => 10 + bytesFor(dimensions)

export function drawSketch(vectors: readonly { place: number; vector: Float32Array }[]): Buffer {
  const dimensions = vectors[0]?.vector.length ?? 0
  const buffer = new ArrayBuffer(4 * dimensions + vectors.length * bytesForEach(dimensions))
  const { mean, factors, places, bits } = partsOf(buffer, dimensions, vectors.length)
  const lengths = vectors.map(({ vector }) => Math.sqrt(dot(vector, vector)) || 1)
  for (const [v, { vector }] of vectors.entries()) {
    const weight = 1 / (lengths[v] as number) / vectors.length
    for (let i = 0; i < dimensions; i++) mean[i] = (mean[i] as number) + weight * (vector[i] as number)
  }
  for (const [v, { place, vector }] of vectors.entries()) {
    const [length, start] = [lengths[v] as number, v * bytesFor(dimensions)]
    let [squares, sizes, alongMean, signsAlongMean] = [0, 0, 0, 0]
    for (let i = 0; i < dimensions; i++) {
      const centre = mean[i] as number
      const rest = (vector[i] as number) / length - centre
      squares += rest * rest
      sizes += Math.abs(rest)
      alongMean += centre * rest
      signsAlongMean += rest > 0 ? centre : -centre
      if (rest > 0) bits[start + (i >> 3)] = (bits[start + (i >> 3)] as number) | (1 << (i & 7))
    }
    const scale = sizes > 0 ? squares / sizes : 0
    // Some embedders point all their vectors nearly one way, so the part along the mean is kept exactly.
    factors.set([scale, alongMean - scale * signsAlongMean], 2 * v)
    places[v] = place
  }
  return Buffer.from(buffer)
}

/** For each byte of a vector's bits and each value that it can have, its share of the product with the query. */
function productTable(query: readonly number[]): Float32Array {
  return Float32Array.from({ length: 256 * bytesFor(query.length) }, (_, at) => {
    let sum = 0
    for (let bit = 0; bit < 8; bit++) sum += (query[8 * (at >> 8) + bit] ?? 0) * (at & (1 << bit) ? 1 : -1)
    return sum
  })
}

/** Runs for every vector of the library. Four sums, because each addition to one has to wait for the last. */
function productOfBits(table: Float32Array, bits: Uint8Array, start: number, width: number): number {
  let a = 0
  let b = 0
  let c = 0
  let d = 0
  let byte = 0
  for (; byte + 4 <= width; byte += 4) {
    const at = start + byte
    const row = byte << 8
    a += table[row | (bits[at] as number)] as number
    b += table[row | 0x100 | (bits[at + 1] as number)] as number
    c += table[row | 0x200 | (bits[at + 2] as number)] as number
    d += table[row | 0x300 | (bits[at + 3] as number)] as number
  }
  for (; byte < width; byte++) a += table[(byte << 8) | (bits[start + byte] as number)] as number
  return a + b + c + d
}

/** Gives a function that estimates the query's product with each vector of a sketch. */
export function estimatorFor(query: readonly number[]) {
  const [table, width] = [productTable(query), bytesFor(query.length)]
  return (sketch: Uint8Array, visit: (place: number, estimate: number) => void): void => {
    const count = (sketch.length - 4 * query.length) / bytesForEach(query.length)
    const { buffer } = sketch.byteOffset === 0 ? sketch : new Uint8Array(sketch)
    const { mean, factors, places, bits } = partsOf(buffer, query.length, count)
    const withMean = dot(query, mean)
    const shareOfMean = withMean / (dot(mean, mean) || 1)
    for (let v = 0; v < count; v++) {
      const signs = productOfBits(table, bits, v * width, width)
      visit(
        places[v] as number,
        withMean + (factors[2 * v] as number) * signs + shareOfMean * (factors[2 * v + 1] as number),
      )
    }
  }
}
