import { resolve } from 'node:path'
import type { Broadcast, Caller, Handlers } from '../base/calls'
import { modelsFolder } from '../base/config'
import { isLoopback } from '../network/addresses'
import type { Db } from '../store/connection'
import { loggedConnections } from '../store/connection-log'
import { setSetting } from '../store/settings'
import type { WorkerPool } from '../workers/pool'
import { addModelsAt } from './add-model'
import type { Encoders } from './encoders'
import type { HubAccess } from './hub'
import { DOWNLOADABLE } from './llama/catalogue'
import type { LlamaEngine } from './llama/engine'
import { ggufFolder, isGgufPath } from './llama/files'
import { downloadGguf } from './llama/install'
import { recommendedHere, timedMachine, timeThisMachine } from './machine'
import { measureModel } from './measure'
import { pullModel } from './ollama/install'
import { PACKS } from './onnx/catalogue'
import { downloadEncoders } from './onnx/install'
import type { Servers } from './servers'
import type { Writers } from './writers'

type Needs = HubAccess & {
  config: { home: string }
  db: Db
  workers: WorkerPool
  engine: LlamaEngine
  servers: Servers
  encoders: Encoders
  writers: Writers
  broadcast: Broadcast
}

/** The value to save for a choice of chat model. A file has to load first, so that a bad one leaves the last in place. */
async function workingChoice(
  { writers, servers }: Needs,
  chat: string | null,
  signal: AbortSignal,
): Promise<string | null> {
  if (chat === null || chat === 'none') return chat
  const model = await writers.named(chat)
  if (model.engine === 'builtin') await model.load(signal)
  return !servers.openai && isGgufPath(chat) ? resolve(chat) : chat
}

async function downloadChatModel(needs: Needs, billions: number | undefined, caller: Caller): Promise<string> {
  const { db, engine } = needs
  // This also shows that the engine runs here, before gigabytes are fetched for it.
  if (!timedMachine(db)) await timeThisMachine(db, engine, caller.signal)
  const model = DOWNLOADABLE.find((each) => each.billions === billions) ?? recommendedHere(db)
  return downloadGguf(needs, model, caller)
}

const announcing = <T>({ broadcast }: Needs, work: Promise<T>) =>
  work.finally(() => broadcast({ type: 'models-changed' }))

export const modelHandlers = {
  'connections.list': ({ config }) =>
    loggedConnections(config.home).map((logged) => ({
      ...logged,
      local: isLoopback(new URL(logged.address).hostname),
    })),

  async 'models.choose'(needs, { chat, embed }, { signal }) {
    const { db, encoders, broadcast } = needs
    const chosen = chat === undefined ? undefined : await workingChoice(needs, chat, signal)
    if (embed) await encoders.require(embed)
    if (chosen !== undefined) setSetting(db, 'chatModel', chosen)
    if (embed !== undefined) setSetting(db, 'embedModel', embed)
    broadcast({ type: 'models-changed' })
    return null
  },

  async 'models.setServer'(needs, { engine, address, key }) {
    await announcing(needs, needs.servers.choose(engine, address, key))
    // The model that was chosen is one of another engine's.
    if (engine === 'openai') setSetting(needs.db, 'chatModel', null)
    return null
  },

  'models.pull': (needs, { name }, caller) =>
    announcing(needs, pullModel(needs.servers.ollama, name, caller)).then(() => null),

  'models.import': async (needs, { path, builtin }, caller) => ({
    names: await announcing(needs, addModelsAt(needs, resolve(path), builtin, caller)),
  }),

  'models.measure': (needs, { name }, { signal }) => measureModel(needs, name, signal).then(() => null),

  'models.timeMachine': ({ db, engine }, _input, { signal }) => timeThisMachine(db, engine, signal).then(() => null),

  async 'models.download'(needs, { pack, billions, ...input }, caller) {
    const { home } = needs.config
    if (pack === 'chat')
      return { folder: ggufFolder(home), names: [await announcing(needs, downloadChatModel(needs, billions, caller))] }
    const folder = input.folder ? resolve(input.folder) : modelsFolder(home)
    const { manifests } = PACKS[pack]
    await announcing(needs, downloadEncoders(needs, manifests, folder, caller))
    return { folder, names: manifests.map(({ source }) => source) }
  },
} satisfies Handlers<Needs>
