import type { Db } from '../store/connection'
import { setSetting } from '../store/settings'
import type { OllamaModel, OllamaServer } from './ollama/server'
import type { Servers } from './servers'
import type { Writers } from './writers'

const EMBED_TIMEOUT_MS = 120_000

/** About 150 tokens. It starts differently each time, so that no cache answers for the model. */
export const timedText = () => `${Date.now()} ${'The quick grey heron waits by the river for a fish. '.repeat(12)}`

async function embeddingSpeed(ollama: OllamaServer, model: OllamaModel, signal: AbortSignal): Promise<number> {
  const response = await ollama.request(
    '/api/embed',
    { model: model.wireName, input: Array.from({ length: 4 }, timedText) },
    AbortSignal.any([signal, AbortSignal.timeout(EMBED_TIMEOUT_MS)]),
  )
  const timing = (await response.json()) as { prompt_eval_count: number; total_duration: number; load_duration: number }
  return (1e9 * timing.prompt_eval_count) / (timing.total_duration - timing.load_duration)
}

export async function measureModel(
  { db, servers: { ollama }, writers }: { db: Db; servers: Servers; writers: Writers },
  name: string,
  signal: AbortSignal,
): Promise<void> {
  const theirs = (await ollama.localModels().catch(() => [])).find(
    (model) => model.name === name || model.name === `${name}:latest`,
  )
  if (theirs && !theirs.capabilities.includes('completion')) {
    const speed = await embeddingSpeed(ollama, theirs, signal)
    if (Number.isFinite(speed)) setSetting(db, `promptSpeed:${theirs.name}`, String(speed))
    return
  }
  const model = await writers.named(name)
  await model.load(signal)
  await model.write([{ role: 'user', content: timedText() }], { maxTokens: 1, signal })
}
