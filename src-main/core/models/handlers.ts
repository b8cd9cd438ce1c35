import { join, resolve } from 'node:path'
import { toProblem } from '../../contract/errors'
import type { Status } from '../../contract/status'
import type { Handlers, Services } from '../services'
import { listDocuments } from '../store/documents'
import { countPassages } from '../store/passages'
import { setSetting } from '../store/settings'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER } from './builtin-files'
import { downloadBuiltins } from './download'

const messageOf = (error: unknown) => toProblem(error).message

async function ollamaStatus({ models, config }: Services): Promise<Status['ollama']> {
  let host = config.ollamaHost ?? ''
  try {
    host = models.ollama.address
    const chatModels = (await models.ollama.localModels()).filter((model) => model.capabilities.includes('completion'))
    return { host, reachable: true, chatModels: chatModels.map((model) => model.name).sort() }
  } catch {
    return { host, reachable: false, chatModels: [] }
  }
}

function missingBuiltins({ models, config: { embedModel = 'builtin' } }: Services): string[] {
  if (embedModel === 'none') return []
  const needed = embedModel === 'builtin' ? [BUILTIN_EMBEDDER, BUILTIN_RERANKER] : [BUILTIN_RERANKER]
  return needed.filter((model) => !models.builtinFolder(model))
}

async function embedderAdvice({ models, config: { embedModel = 'builtin' } }: Services): Promise<string[]> {
  if (embedModel === 'none' || embedModel === 'builtin') return []
  return models.ollama.require(embedModel, 'embedding').then(
    () => [],
    (error) => [messageOf(error)],
  )
}

export const modelHandlers = {
  async status(services) {
    const { db, config, models, indexer } = services
    const documents = listDocuments(db)
    const missing = missingBuiltins(services)
    const [ollama, chat, embedding] = await Promise.all([
      ollamaStatus(services),
      models.chat().catch((error) => ({ model: null, advice: messageOf(error) })),
      embedderAdvice(services),
    ])
    return {
      home: config.home,
      library: {
        documents: documents.length,
        pages: documents.reduce((sum, document) => sum + (document.pageCount ?? 0), 0),
        passages: countPassages(db),
        pendingVectors: indexer.pending(),
        bytes: documents.reduce((sum, document) => sum + document.bytes, 0),
      },
      ollama,
      models: {
        chat: chat.model?.name ?? null,
        embed: models.vectorSpace()?.name ?? null,
        rerank: models.rerankerName,
      },
      chatChoice: { value: models.chosenChatModel, fromEnvironment: config.chatModel !== undefined },
      builtinsMissing: missing.length > 0,
      advice: [
        ...(chat.model ? [] : [chat.advice]),
        ...embedding,
        ...(missing.length > 0
          ? [`Search is weaker without ${missing.join(' and ')}. Run: pincite models download`]
          : []),
      ],
    }
  },

  async 'models.choose'({ db, models }, { chat }) {
    if (chat !== null && chat !== 'none') await models.ollama.require(chat, 'completion')
    setSetting(db, 'chatModel', chat)
    return null
  },

  async 'models.download'({ config, models }, input, caller) {
    const folder = input.folder ? resolve(input.folder) : join(config.home, 'models')
    await downloadBuiltins(models.outbound, folder, caller)
    return { folder }
  },
} satisfies Partial<Handlers>
