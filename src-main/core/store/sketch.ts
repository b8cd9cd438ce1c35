// A sketch holds a block of vectors at a bit for each dimension: whether it is above or below the block's mean.
// It tells well enough which vectors are worth comparing exactly, from a thirtieth of the bytes.
//
// Layout: the mean, then a scale and a correction for each vector (32-bit floats); each vector's place in the block
// (16 bits); then each vector's bits.

const LARGEST_ENTRY = 2 ** 15 - 1
/** What the query has along the mean cancels out in the whole product, but is noise in half of it. */
const PREVIEW = { shareOfBytes: 0.5, deviations: 1, deviationsAlongMean: 3 }

const bytesFor = (dimensions: number) => Math.ceil(dimensions / 8)

function dot(a: Float32Array, b: Float32Array): number {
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
    const length = lengths[v] as number
    const start = v * bytesFor(dimensions)
    let squares = 0
    let sizes = 0
    let alongMean = 0
    let signsAlongMean = 0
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

/**
 * For each byte of a vector's bits and each value that it can have, its share of the product with the query, in `unit`s.
 * As 16-bit integers the table fits a processor's nearest cache.
 */
function productTable(query: readonly number[]): { table: Int16Array; unit: number } {
  const shares = new Float32Array(256 * bytesFor(query.length)).map((_, at) => {
    let sum = 0
    for (let bit = 0; bit < 8; bit++) sum += (query[8 * (at >> 8) + bit] ?? 0) * (at & (1 << bit) ? 1 : -1)
    return sum
  })
  const unit = shares.reduce((most, share) => Math.max(most, share), 0) / LARGEST_ENTRY || 1
  return { table: new Int16Array(shares.map((share) => Math.round(share / unit))), unit }
}

function productOfBytes(table: Int16Array, bits: Uint8Array, start: number, from: number, to: number): number {
  let sum = 0
  for (let byte = from; byte < to; byte++) sum += table[(byte << 8) | (bits[start + byte] as number)] as number
  return sum
}

/** Adds to each vector's sum the share of four of its bytes. Going by bytes keeps their rows of the table at hand. */
function addFourBytes(sums: Int32Array, table: Int16Array, bits: DataView, byte: number, width: number): void {
  const rows = table.subarray(byte << 8)
  for (let v = 0, at = byte; v < sums.length; v++, at += width) {
    const four = bits.getInt32(at, true)
    const low = (rows[four & 0xff] as number) + (rows[0x100 | ((four >> 8) & 0xff)] as number)
    const high = (rows[0x200 | ((four >> 16) & 0xff)] as number) + (rows[0x300 | (four >>> 24)] as number)
    sums[v] = (sums[v] as number) + low + high
  }
}

/** The leading bytes foretell their `share` of the product. `spread` is the standard deviation, for a unit query. */
function previewFor(query: Float32Array): { bytes: number; share: number; spread: number } {
  const bytes = 4 * Math.floor((PREVIEW.shareOfBytes * bytesFor(query.length)) / 4)
  const leading = query.subarray(0, 8 * bytes)
  const share = dot(leading, leading) / (dot(query, query) || 1)
  return { bytes, share, spread: Math.sqrt(share * (1 - share)) }
}

export type Estimate = { place: number; score: number }

/**
 * Gives a function that estimates the query's product with a sketch's vectors, and returns those above `floor`.
 * A vector whose leading bits promise too little is read no further, so one just above the floor may be missed.
 */
export function estimatorFor(query: readonly number[]) {
  const { table, unit } = productTable(query)
  const width = bytesFor(query.length)
  const asFloats = Float32Array.from(query)
  const { bytes, share, spread } = previewFor(asFloats)
  const length = Math.hypot(...query)
  return (sketch: Uint8Array, floor: number): Estimate[] => {
    const count = (sketch.length - 4 * query.length) / bytesForEach(query.length)
    const { buffer } = sketch.byteOffset === 0 ? sketch : new Uint8Array(sketch)
    const { mean, factors, places, bits } = partsOf(buffer, query.length, count)
    const view = new DataView(buffer, bits.byteOffset)
    const withMean = dot(asFloats, mean)
    const shareOfMean = withMean / (dot(mean, mean) || 1)
    const alongMean = Math.sqrt(withMean * shareOfMean)
    const leeway = spread * Math.hypot(PREVIEW.deviations * length, PREVIEW.deviationsAlongMean * alongMean)
    const previews = new Int32Array(count)
    for (let byte = 0; byte < bytes; byte += 4) addFourBytes(previews, table, view, byte, width)
    const above: Estimate[] = []
    for (let v = 0; v < count; v++) {
      const scale = factors[2 * v] as number
      const base = withMean + shareOfMean * (factors[2 * v + 1] as number)
      const preview = previews[v] as number
      if (scale * (unit * preview + leeway) < share * (floor - base)) continue
      const score = base + scale * unit * (preview + productOfBytes(table, bits, v * width, bytes, width))
      if (score > floor) above.push({ place: places[v] as number, score })
    }
    return above
  }
}
