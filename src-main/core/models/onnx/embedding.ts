import { meanDirection } from '../mean-direction'
import type { Manifest } from './manifest'
import type { Session } from './session'

/** A text beyond the window is read in even pieces, so none of it is left out. */
async function embedOne(session: Session, { pooling }: Manifest, prefix: string, text: string): Promise<number[]> {
  const lead = session.tokenize(prefix)
  const ids = session.tokenize(text)
  const size = Math.ceil(ids.length / Math.ceil(ids.length / Math.max(1, session.room.single - lead.length))) || 1
  const pooled: Float32Array[] = []
  for (let from = 0; from === 0 || from < ids.length; from += size) {
    const { values, width } = await session.run([...lead, ...ids.slice(from, from + size)])
    const end = pooling === 'first' ? width : values.length
    for (let at = 0; at < end; at += width) pooled.push(values.subarray(at, at + width))
  }
  return meanDirection(pooled)
}

export async function embedWith(
  session: Session,
  manifest: Manifest,
  kind: keyof Manifest['prefixes'],
  texts: readonly string[],
): Promise<number[][]> {
  const vectors: number[][] = []
  for (const text of texts) vectors.push(await embedOne(session, manifest, manifest.prefixes[kind], text))
  return vectors
}
