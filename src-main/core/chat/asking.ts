import type { Answer, AskMode, Message, Ranking, Usage } from '../../contract/answer'
import type { Attachment } from '../../contract/library'
import { distinctNotices, type Notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import type { Upload } from '../ingest/incoming'
import type { ImportNeeds } from '../ingest/needs'
import type { Writers } from '../models/writers'
import type { SearchNeeds } from '../search/needs'
import type { DocIds } from '../store/connection'

export type AskNeeds = SearchNeeds & ImportNeeds & { writers: Writers }

/** One question on its way through the workflow. */
export type Asking = Caller & {
  needs: AskNeeds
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
  notices: Notice[]
  leftOut: Notice[]
  usage: Usage
}

export const baseAnswer = (asking: Asking): Omit<Answer, 'status' | 'answer' | 'sentences' | 'blocks'> => ({
  citations: [],
  mode: 'quote',
  model: null,
  usage: asking.usage,
  notices: distinctNotices(asking.notices),
  nearest: [],
  coverage: null,
})
