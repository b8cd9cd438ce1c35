import { join, resolve } from 'node:path'
import { PinciteError } from '../../contract/errors'
import type { Handlers, Services } from '../services'
import { loggedConnections } from '../store/connection-log'
import { setSetting } from '../store/settings'
import { isLoopback, isOllamaCloud, serverAddress } from './addresses'
import { chatModelOf } from './chat-model'
import { downloadBuiltins } from './download'
import { importModel, pullModel } from './install'
import { localName } from './ollama-server'
import { statusOf } from './status'

const MEASURE_TIMEOUT_MS = 120_000

/** About 150 tokens. It starts differently each time, so that Ollama's cache does not answer for the model. */
const timedText = () => `${Date.now()} ${'The quick grey heron waits by the river for a fish. '.repeat(12)}`

async function measure({ db, models: { ollama } }: Services, name: string, signal: AbortSignal): Promise<void> {
  const model =
    (await ollama.localModels()).find((installed) => installed.name === name) ??
    (await ollama.require(name, 'completion'))
  if (model.capabilities.includes('completion')) {
    await chatModelOf(db, ollama, model).write([{ role: 'user', content: timedText() }], { maxTokens: 1, signal })
    return
  }
  const response = await ollama.request(
    '/api/embed',
    { model: localName(model), input: Array.from({ length: 4 }, timedText) },
    AbortSignal.any([signal, AbortSignal.timeout(MEASURE_TIMEOUT_MS)]),
  )
  const timing = (await response.json()) as { prompt_eval_count: number; total_duration: number; load_duration: number }
  const speed = (1e9 * timing.prompt_eval_count) / (timing.total_duration - timing.load_duration)
  if (Number.isFinite(speed)) setSetting(db, `promptSpeed:${model.name}`, String(speed))
}

export const modelHandlers = {
  status: statusOf,

  'connections.list': ({ config }) =>
    loggedConnections(config.home).map((logged) => ({
      ...logged,
      local: isLoopback(new URL(logged.address).hostname),
    })),

  async 'models.choose'({ db, models, broadcast }, { chat, embed }) {
    if (chat && chat !== 'none') await models.ollama.require(chat, 'completion')
    if (embed && embed !== 'none' && embed !== 'builtin') await models.ollama.require(embed, 'embedding')
    if (chat !== undefined) setSetting(db, 'chatModel', chat)
    if (embed !== undefined) setSetting(db, 'embedModel', embed)
    broadcast({ type: 'library-changed' })
    return null
  },

  'models.setServer'({ db }, input) {
    const address = input.address && serverAddress(input.address, 'That')
    if (address && isOllamaCloud(new URL(address).hostname))
      throw new PinciteError('network_refused', "That is Ollama's cloud, not a machine of yours.")
    setSetting(db, 'ollamaServer', address)
    return null
  },

  'models.pull': ({ models }, { name }, caller) => pullModel(models.ollama, name, caller).then(() => null),

  'models.import': async ({ models, config }, { path }, caller) => ({
    names: await importModel(models.ollama, resolve(path), join(config.home, 'models'), caller),
  }),

  'models.measure': (services, { name }, { signal }) => measure(services, name, signal).then(() => null),

  async 'models.download'({ config, models }, input, caller) {
    const folder = input.folder ? resolve(input.folder) : join(config.home, 'models')
    await downloadBuiltins(models.outbound, folder, caller)
    return { folder }
  },
} satisfies Partial<Handlers>
