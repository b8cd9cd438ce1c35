/** The SDK closes the connection over a longer message than 10 MB. The longest text to check fits in this. */
export const MAX_REQUEST_BYTES = 8_000_000

const EDGE_BYTES = 1000
const NEWLINE = 0x0a
const SCALAR = String.raw`(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)`
const MEMBER = String.raw`"\w+"\s*:\s*${SCALAR}`
/** The request's own id stands before or after its parameters. One inside them is not matched. */
const LEADING_ID = new RegExp(String.raw`^\s*\{\s*(?:${MEMBER}\s*,\s*)*?"id"\s*:\s*(${SCALAR})`)
const TRAILING_ID = new RegExp(String.raw`,\s*"id"\s*:\s*(${SCALAR})(?:\s*,\s*${MEMBER})*\s*\}\s*$`)

function idIn(head: Buffer, tail: Buffer): unknown {
  try {
    return JSON.parse((LEADING_ID.exec(String(head)) ?? TRAILING_ID.exec(String(tail)))?.[1] ?? 'null')
  } catch {
    return null
  }
}

/** Each chunk, divided after its line ends. */
async function* pieces(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length
      yield chunk.subarray(start, end)
      start = end
    }
  }
}

/** The input's whole lines. One that is too long is not kept: `onTooLong` is told its request's id, or null. */
export async function* requestLines(
  input: AsyncIterable<Buffer>,
  onTooLong: (id: unknown) => void,
): AsyncGenerator<Buffer> {
  let [held, bytes]: [Buffer[], number] = [[], 0]
  for await (const piece of pieces(input)) {
    held.push(piece)
    bytes += piece.length
    if (bytes > MAX_REQUEST_BYTES) {
      const all = Buffer.concat(held)
      held = [all.subarray(0, EDGE_BYTES), all.subarray(-EDGE_BYTES)]
    }
    if (piece.at(-1) !== NEWLINE) continue
    const line = Buffer.concat(held)
    if (bytes <= MAX_REQUEST_BYTES) yield line
    else onTooLong(idIn(line.subarray(0, EDGE_BYTES), line.subarray(EDGE_BYTES)))
    held = []
    bytes = 0
  }
}
