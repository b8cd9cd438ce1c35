import type { Answer } from '../../contract/answer'
import { titlesOf } from '../search/titles'
import type { Caller, Services } from '../services'
import { listDocuments } from '../store/catalogue'
import { asQuestion } from '../workers/right-of-way'
import type { Turn } from './turn'

const PREPARE_TIMEOUT_MS = 300_000

type TurnRequest = Pick<Turn, 'question' | 'mode' | 'docIds'> &
  Partial<Pick<Turn, 'history' | 'attachments' | 'onScope' | 'needsModel'>>

/** Answers one question. The workflow is loaded here, on first use, because LlamaIndex is slow to import. */
export function answerTurn(services: Services, request: TurnRequest, caller: Caller): Promise<Answer> {
  const fresh = {
    history: [],
    attachments: [],
    needsModel: false,
    onScope() {},
    ranking: [],
    notices: [],
    leftOut: [],
    usage: { promptTokens: 0, outputTokens: 0 },
  }
  return asQuestion(services.config.home, async () =>
    (await import('./workflow')).runTurn({ ...fresh, ...request, ...caller, services }),
  )
}

/** Loads what an answer will need. Whatever fails here is reported by the answer itself. */
export async function prepareToAnswer({ db, models }: Services, mode: Turn['mode'], caller: Caller): Promise<void> {
  const signal = AbortSignal.any([caller.signal, AbortSignal.timeout(PREPARE_TIMEOUT_MS)])
  titlesOf(listDocuments(db))
  await Promise.allSettled([
    mode !== 'quote' && models.chat().then(({ model }) => model?.load(signal)),
    import('./workflow'),
    models.embedder().then((embedder) => embedder?.model.getTextEmbedding('ready')),
    models.reranker().then((reranker) => reranker?.('ready', ['ready'], signal)),
  ])
}
