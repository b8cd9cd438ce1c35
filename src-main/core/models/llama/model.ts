import { statSync } from 'node:fs'
import type { Db } from '../../store/connection'
import { getSetting, setSetting } from '../../store/settings'
import type { EngineModel } from '../chat-model'
import type { LlamaEngine } from './engine'
import type { GgufFile } from './files'
import type { GgufTraits } from './messages'

const DESCRIBE_TIMEOUT_MS = 120_000

/** Kept until the file changes, so that a question can be planned without waking the engine. */
async function traitsOf(db: Db, engine: LlamaEngine, { name, path, bytes }: GgufFile): Promise<GgufTraits> {
  const stamp = `${bytes} ${statSync(path).mtimeMs}`
  const known = JSON.parse(getSetting(db, `ggufTraits:${name}`) ?? 'null')
  if (known?.stamp === stamp) return known.traits
  const traits = await engine.run('describe', { path }, { signal: AbortSignal.timeout(DESCRIBE_TIMEOUT_MS) })
  setSetting(db, `ggufTraits:${name}`, JSON.stringify({ stamp, traits }))
  return traits
}

export async function ggufChatModel(db: Db, engine: LlamaEngine, file: GgufFile): Promise<EngineModel> {
  const { name, path } = file
  return {
    ...(await traitsOf(db, engine, file)),
    name,
    engine: 'builtin',
    sentTo: null,
    lanes: 1,
    thinking: 'never',
    load: async (_contextTokens, signal) => void (await engine.run('load', { path }, { signal })),
    async write(messages, { contextTokens, maxTokens, schema, signal, readingMs, onText }) {
      let text = ''
      const hear = (piece: string) => {
        text += piece
        onText?.(piece)
      }
      try {
        const input = { path, contextTokens, messages, maxTokens, schema }
        const rest = await engine.run('write', input, { signal, readingMs, onText: hear })
        return { ...rest, text }
      } catch (error) {
        if (!signal.aborted) throw error
        return { text, usage: { promptTokens: 0, outputTokens: 0 }, end: 'stopped', timed: { tokens: 0, seconds: 0 } }
      }
    },
  }
}
