import { embedWith } from './embedding'
import type { EmbedRequest } from './jobs'
import type { InstalledEncoder } from './manifest'
import { entailerOver } from './pairs'
import { openSession, type Session } from './session'

const TRIAL_TEXT = 'The heron waits by the river.'

const sessions = new Map<string, Session>()

export async function embedInWorker({ encoder, texts }: EmbedRequest): Promise<number[][]> {
  // There is a worker for each core, which is faster than one model on several threads.
  const session = sessions.get(encoder.weights) ?? (await openSession(encoder, { threads: 1 }))
  sessions.set(encoder.weights, session)
  return embedWith(session, encoder.manifest, 'text', texts)
}

/** Throws unless the encoder loads, and gives numbers of the shape that its role calls for. */
export async function tryEncoder(encoder: InstalledEncoder): Promise<null> {
  const session = await openSession(encoder, { threads: 1 })
  const { role } = encoder.manifest
  const ids = session.tokenize(TRIAL_TEXT)
  const { values, width } = await session.run(ids, role === 'embed' ? undefined : ids)
  const fits = role === 'embed' ? width > 3 : values.length === (role === 'rerank' ? 1 : 3)
  if (!fits || !values.every(Number.isFinite)) throw new Error(`its output is not that of a model to ${role} with`)
  if (role === 'entail') entailerOver(session, encoder)
  return null
}
