import type { Answer } from '../../contract/answer'
import type { Caller, Services } from '../services'
import type { Turn } from './turn'

type TurnRequest = Pick<Turn, 'question' | 'mode' | 'docIds'> &
  Partial<Pick<Turn, 'history' | 'attachments' | 'onScope'>>

/** Answers one question. The workflow is loaded here, on first use, because LlamaIndex is slow to import. */
export function answerTurn(services: Services, request: TurnRequest, caller: Caller): Promise<Answer> {
  const fresh = {
    history: [],
    attachments: [],
    onScope() {},
    ranking: [],
    notices: [],
    leftOut: [],
    usage: { promptTokens: 0, outputTokens: 0 },
  }
  const answering = import('./workflow').then(({ runTurn }) => runTurn({ ...fresh, ...request, ...caller, services }))
  return services.indexer.givingWayTo(answering)
}
