import { statSync } from 'node:fs'
import type { InstalledModel, Recommendation, ServerStatus } from '../../contract/status'
import type { Config } from '../base/config'
import type { Db } from '../store/connection'
import { speedOf } from './chat-model'
import type { Encoders } from './encoders'
import { installedGgufs, nameOfGguf } from './llama/files'
import { recommendedHere } from './machine'
import { MULTILINGUAL_EMBEDDER } from './ollama/catalogue'
import { KNOWN_ENCODERS } from './onnx/catalogue'
import type { Servers } from './servers'

type Needs = { db: Db; config: Pick<Config, 'home' | 'ollamaHost' | 'openaiUrl'>; servers: Servers; encoders: Encoders }
type Untimed = Omit<InstalledModel, 'tokensPerSecond'>
type Served = { server: ServerStatus; models: Untimed[] }

async function inOllama({ servers, config }: Needs): Promise<Served> {
  const server: ServerStatus = { engine: 'ollama', address: config.ollamaHost ?? '', reachable: false, remote: false }
  try {
    Object.assign(server, { address: servers.ollama.address, remote: servers.ollama.isRemote })
    const models = (await servers.ollama.localModels()).map(
      ({ name, bytes, capabilities }): Untimed => ({
        name,
        engine: 'ollama',
        bytes,
        role: capabilities.includes('completion') ? 'chat' : 'embed',
      }),
    )
    return { server: { ...server, reachable: true }, models }
  } catch {
    return { server, models: [] }
  }
}

async function onOpenaiServer({ servers, config }: Needs): Promise<Served | null> {
  const server: ServerStatus = { engine: 'openai', address: config.openaiUrl ?? '', reachable: false, remote: false }
  try {
    const { openai } = servers
    if (!openai) return null
    Object.assign(server, { address: openai.address, remote: openai.isRemote })
    const models = (await openai.chatModels()).map(
      ({ name, bytes }): Untimed => ({ name, engine: 'openai', bytes, role: 'chat' }),
    )
    return { server: { ...server, reachable: true }, models }
  } catch {
    return { server, models: [] }
  }
}

function builtIn({ config, encoders }: Needs): Untimed[] {
  const added = encoders
    .installed()
    .filter(
      ({ manifest }) => manifest.role === 'embed' && !KNOWN_ENCODERS.some(({ source }) => source === manifest.source),
    )
  return [
    ...installedGgufs(config.home).map(
      ({ name, bytes }): Untimed => ({ name, engine: 'builtin', bytes, role: 'chat' }),
    ),
    ...added.map(
      ({ manifest, weights }): Untimed => ({
        name: manifest.source,
        engine: 'builtin',
        bytes: statSync(weights).size,
        role: 'embed',
      }),
    ),
  ]
}

/** The servers, and every model that can be chosen by name. */
export async function inventoryOf(needs: Needs): Promise<{ servers: ServerStatus[]; installed: InstalledModel[] }> {
  const served = (await Promise.all([inOllama(needs), onOpenaiServer(needs)])).filter((each) => each !== null)
  const installed = [...builtIn(needs), ...served.flatMap(({ models }) => models)]
    .map((model) => ({ ...model, tokensPerSecond: speedOf(needs.db, model) }))
    .sort((a, b) => a.name.localeCompare(b.name))
  return { servers: served.map(({ server }) => server), installed }
}

export function recommendationsFor(db: Db): Recommendation[] {
  const { file, bytes, inOllama: pulled } = recommendedHere(db)
  return [
    { ...pulled, engine: 'ollama', role: 'chat' },
    { ...MULTILINGUAL_EMBEDDER, engine: 'ollama', role: 'embed' },
    { name: nameOfGguf(file), bytes, engine: 'builtin', role: 'chat' },
  ]
}
