import { meanDirection } from './embedder'
import { type Bert, WINDOW_TOKENS } from './onnx'

const TEXT_TOKENS = WINDOW_TOKENS - 2

/** The mean of the token vectors. A text beyond the window is read in pieces, so none of it is left out. */
async function embedOne(bert: Bert, text: string): Promise<number[]> {
  const ids = bert.tokenize(text)
  const tokenVectors: Float32Array[] = []
  for (let from = 0; from === 0 || from < ids.length; from += TEXT_TOKENS) {
    const piece = ids.slice(from, from + TEXT_TOKENS)
    const hidden = await bert.run(piece)
    const width = hidden.length / (piece.length + 2)
    for (let at = 0; at < hidden.length; at += width) tokenVectors.push(hidden.subarray(at, at + width))
  }
  return meanDirection(tokenVectors)
}

export async function embedWith(bert: Bert, texts: readonly string[]): Promise<number[][]> {
  const vectors: number[][] = []
  for (const text of texts) vectors.push(await embedOne(bert, text))
  return vectors
}
