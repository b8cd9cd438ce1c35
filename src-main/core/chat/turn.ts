import type { Answer, AskMode, Message, Ranking, Usage } from '../../contract/answer'
import type { Attachment } from '../../contract/library'
import type { Upload } from '../library/sources'
import type { Caller, Services } from '../services'
import type { DocIds } from '../store/connection'

/** One question on its way through the workflow. */
export type Turn = Caller & {
  services: Services
  question: string
  history: readonly Message[]
  mode: AskMode
  /** Fail, rather than quote, if the model that would have been picked cannot be reached. */
  needsModel: boolean
  attachments: readonly (Attachment | Upload)[]
  /** Narrowed by attachments as they are loaded. */
  docIds: DocIds
  onScope(docIds: DocIds): void
  /** These grow as the steps run. */
  ranking: Ranking[]
  notices: string[]
  leftOut: string[]
  usage: Usage
}

export const baseAnswer = (turn: Turn): Omit<Answer, 'status' | 'answer' | 'sentences' | 'blocks'> => ({
  citations: [],
  mode: 'quote',
  model: null,
  usage: turn.usage,
  notices: [...new Set(turn.notices)],
  nearest: [],
  coverage: null,
})
