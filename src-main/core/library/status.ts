import { totalmem } from 'node:os'
import { reasonOf } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Status } from '../../contract/status'
import type { Config } from '../base/config'
import type { Indexer } from '../ingest/indexer'
import { isStale } from '../ingest/refresh'
import { speedOf } from '../models/chat-model'
import type { Encoders } from '../models/encoders'
import { inventoryOf, recommendationsFor } from '../models/inventory'
import { timedMachine } from '../models/machine'
import { PACKS } from '../models/onnx/catalogue'
import type { ChatModel } from '../models/ports'
import type { Servers } from '../models/servers'
import type { Writers } from '../models/writers'
import { countPassages, listDocuments } from '../store/catalogue'
import type { Db } from '../store/connection'

export type StatusNeeds = {
  db: Db
  config: Pick<Config, 'home' | 'ollamaHost' | 'openaiUrl' | 'chatModel' | 'embedModel'>
  servers: Servers
  encoders: Encoders
  writers: Writers
  indexer: Indexer
}

/** The models of a pack that would be used, and are not there. */
function missingOf(encoders: Encoders, pack: keyof typeof PACKS): string[] {
  if (encoders.choice === 'none') return []
  const present = encoders.installed().map(({ manifest }) => manifest.source)
  return PACKS[pack].manifests
    .filter(({ source, role }) => !present.includes(source) && (role !== 'embed' || encoders.choice === 'builtin'))
    .map(({ source }) => source)
}

function writerOf(db: Db, model: ChatModel): Status['writer'] {
  const { engine, parameters, contextTokens, languages } = model
  return { engine, parameters, contextTokens, languages, tokensPerSecond: speedOf(db, model) }
}

export async function statusOf(needs: StatusNeeds): Promise<Status> {
  const { db, config, encoders, writers, indexer } = needs
  const documents = listDocuments(db)
  const [inventory, chat, embedderFault] = await Promise.all([
    inventoryOf(needs),
    writers.chosen().catch((error) => ({ model: null, advice: reasonOf(error) })),
    encoders.require(encoders.choice).then(
      () => [],
      (error) => [reasonOf(error)],
    ),
  ])
  writers.isExpected = chat.model !== null
  const spaces = encoders.vectorSpaces()
  const missing = missingOf(encoders, 'search')
  const foreign = documents.filter(({ passageCount, englishCount }) => englishCount < passageCount).length
  const beyondEmbedder = spaces.length > 0 && spaces.every(({ englishOnly }) => englishOnly) ? foreign : 0
  const rerankers = (['english', 'many'] as const).map(
    (reach) => encoders.encoderFor('rerank', reach)?.manifest.source ?? null,
  )
  const machine = timedMachine(db)
  const { runtime, advice: aboutRuntime } = await encoders.runtime()
  return {
    home: config.home,
    library: {
      documents: documents.length,
      pages: documents.reduce((sum, document) => sum + (document.pageCount ?? 0), 0),
      passages: countPassages(db),
      pendingVectors: indexer.pending(),
      stale: documents.filter(isStale).length,
      bytes: documents.reduce((sum, document) => sum + document.bytes, 0),
    },
    ...inventory,
    models: { chat: chat.model?.name ?? null, embed: spaces[0]?.name ?? null, rerank: rerankers[0] ?? null },
    writer: chat.model && writerOf(db, chat.model),
    multilingual: {
      embed: spaces.find(({ englishOnly }) => !englishOnly)?.name ?? null,
      rerank: rerankers[1] ?? null,
      missingBytes:
        (missingOf(encoders, 'multilingual').length / PACKS.multilingual.manifests.length) * PACKS.multilingual.bytes,
    },
    chatChoice: { value: writers.choice, fromEnvironment: config.chatModel !== undefined },
    embedChoice: { value: encoders.choice, fromEnvironment: config.embedModel !== undefined },
    memoryBytes: totalmem(),
    machine: { isTimed: machine !== null, gpu: machine?.gpu ?? null },
    recommended: recommendationsFor(db),
    runtime,
    builtinsMissing: missing.length > 0,
    beyondEmbedder,
    advice: [
      ...(chat.model ? [] : [chat.advice]),
      ...embedderFault,
      ...aboutRuntime,
      ...(missing.length > 0 ? [notice('model.searchWeaker', { models: missing.join(' and ') })] : []),
      ...(beyondEmbedder > 0 ? [notice('model.englishOnly', { count: beyondEmbedder })] : []),
    ],
  }
}
