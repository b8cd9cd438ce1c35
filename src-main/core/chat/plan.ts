import type { Coverage } from '../../contract/answer'
import type { ChatModel } from '../models/chat-model'
import type { Query } from '../search/query'
import type { Source } from '../search/sources'
import type { Given } from './evidence'
import type { Intent } from './intent'

/** What the evidence step hands on: the lines, and who is to write from them. */
export type Plan = {
  intent: Intent
  query: Query
  /** Null when the answer is to be a quotation. */
  model: ChatModel | null
  reading: 'passages' | 'whole'
  /** What to quote when there is no written answer. */
  best: Source[]
  given: Given[]
  /** See `Evidence.confidence`. */
  confidence: number
  coverage: Coverage
}
