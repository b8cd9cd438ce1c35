import type { Answer } from '../../contract/answer'
import type { Caller } from '../base/calls'
import { listDocuments } from '../store/catalogue'
import { asQuestion } from '../workers/right-of-way'
import type { Asking, AskNeeds } from './asking'

const PREPARE_TIMEOUT_MS = 300_000

type Question = Pick<Asking, 'question' | 'mode' | 'docIds'> &
  Partial<Pick<Asking, 'history' | 'attachments' | 'onScope' | 'needsModel'>>

/** Answers one question. The workflow is loaded here, on first use, because LlamaIndex is slow to import. */
export function answerTurn(needs: AskNeeds, request: Question, caller: Caller): Promise<Answer> {
  const usual = { history: [], attachments: [], needsModel: false, onScope() {} }
  return asQuestion(needs.config.home, async () =>
    (await import('./workflow')).runTurn({ ...usual, ...request, ...caller, needs }),
  )
}

/** Loads what an answer will need. Whatever fails here is reported by the answer itself. */
export async function prepareToAnswer(
  { db, writers, encoders }: AskNeeds,
  mode: Asking['mode'],
  caller: Caller,
): Promise<void> {
  const signal = AbortSignal.any([caller.signal, AbortSignal.timeout(PREPARE_TIMEOUT_MS)])
  await Promise.allSettled([
    mode !== 'quote' && writers.chosen().then(({ model }) => model?.load(signal)),
    import('./workflow'),
    import('../search/titles').then(({ titlesOf }) => titlesOf(listDocuments(db))),
    ...encoders
      .vectorSpaces()
      .slice(0, 1)
      .map(async (space) => (await encoders.embedder(space)).embedQuery('ready')),
    encoders.reranker('english').then((reranker) => reranker?.score('ready', ['ready'], signal)),
  ])
}
