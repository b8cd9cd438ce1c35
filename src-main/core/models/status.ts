import { totalmem } from 'node:os'
import { toProblem } from '../../contract/errors'
import type { Status } from '../../contract/status'
import { count } from '../../contract/wording'
import type { Services } from '../services'
import { countPassages, listDocuments } from '../store/catalogue'
import { getSetting } from '../store/settings'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER } from './builtin-files'
import { recommendedFor } from './catalogue'
import type { Models } from './models'

const messageOf = (error: unknown) => toProblem(error).message

async function ollamaStatus({ db, models: { ollama }, config }: Services): Promise<Status['ollama']> {
  const status: Status['ollama'] = { host: config.ollamaHost ?? '', reachable: false, remote: false, installed: [] }
  try {
    Object.assign(status, { host: ollama.address, remote: ollama.isRemote })
    const installed = (await ollama.localModels()).map(({ name, bytes, capabilities }) => ({
      name,
      bytes,
      role: capabilities.includes('completion') ? ('chat' as const) : ('embed' as const),
      tokensPerSecond: Number(getSetting(db, `promptSpeed:${name}`)) || null,
    }))
    return { ...status, reachable: true, installed: installed.sort((a, b) => a.name.localeCompare(b.name)) }
  } catch {
    return status
  }
}

function missingBuiltins(models: Models): string[] {
  if (models.chosenEmbedder === 'none') return []
  const needed = models.chosenEmbedder === 'builtin' ? [BUILTIN_EMBEDDER, BUILTIN_RERANKER] : [BUILTIN_RERANKER]
  return needed.filter((model) => !models.builtinFolder(model))
}

async function embedderAdvice({ ollama, chosenEmbedder }: Models): Promise<string[]> {
  if (chosenEmbedder === 'none' || chosenEmbedder === 'builtin') return []
  return ollama.require(chosenEmbedder, 'embedding').then(
    () => [],
    (error) => [messageOf(error)],
  )
}

export async function statusOf(services: Services): Promise<Status> {
  const { db, config, models, indexer } = services
  const documents = listDocuments(db)
  const missing = missingBuiltins(models)
  const [ollama, chat, embedding] = await Promise.all([
    ollamaStatus(services),
    models.chat().catch((error) => ({ model: null, advice: messageOf(error) })),
    embedderAdvice(models),
  ])
  models.isWriterExpected = chat.model !== null
  const recommended = recommendedFor(totalmem())
  const beyondEmbedder = models.vectorSpace()?.englishOnly
    ? documents.filter(({ passageCount, englishCount }) => englishCount < passageCount).length
    : 0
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
    models: { chat: chat.model?.name ?? null, embed: models.vectorSpace()?.name ?? null, rerank: models.rerankerName },
    chatChoice: { value: models.chosenChatModel, fromEnvironment: config.chatModel !== undefined },
    embedChoice: { value: models.chosenEmbedder, fromEnvironment: config.embedModel !== undefined },
    memoryBytes: totalmem(),
    recommended: [
      { ...recommended.chat, role: 'chat' },
      { ...recommended.embed, role: 'embed' },
    ],
    builtinsMissing: missing.length > 0,
    beyondEmbedder,
    advice: [
      ...(chat.model ? [] : [chat.advice]),
      ...embedding,
      ...(missing.length > 0
        ? [`Search is weaker without ${missing.join(' and ')}. Run: pincite models download`]
        : []),
      ...(beyondEmbedder > 0
        ? [
            `The embedder reads only English, so other languages in ${count(beyondEmbedder, 'document')} are found by keywords alone. A multilingual one such as ${recommended.embed.name} reads them.`,
          ]
        : []),
    ],
  }
}
