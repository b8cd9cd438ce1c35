import type { AskMode, Message } from '../../contract/answer'
import type { Attachment } from '../../contract/library'
import type { Caller } from '../base/calls'
import type { Upload } from '../ingest/incoming'
import type { ImportNeeds } from '../ingest/needs'
import type { Writers } from '../models/writers'
import type { SearchNeeds } from '../search/needs'
import type { DocIds } from '../store/connection'

export type AskNeeds = SearchNeeds & ImportNeeds & { writers: Writers }

/** A message as it was sent. No step changes it. */
export type Asking = Readonly<
  Caller & {
    needs: AskNeeds
    question: string
    history: readonly Message[]
    mode: AskMode
    /** Fail, rather than quote, if the model that would have been picked cannot be reached. */
    needsModel: boolean
    attachments: readonly (Attachment | Upload)[]
    docIds: DocIds
    /** Told when attachments narrow the scope. */
    onScope(docIds: DocIds): void
  }
>
