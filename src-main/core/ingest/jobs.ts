import type { Problem } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { ReadRequest } from '../formats/reading'
import type { Document } from '../text/document/document'
import type { IndexedDocument } from '../text/document/indexed'
import type { Job } from '../workers/job'

const crash: Problem = { code: 'reader_failed', message: notice('file.readerCrashed') }

export const READ_JOB: Job<ReadRequest, Document> = { name: 'read', crash }
export const INDEX_JOB: Job<ReadRequest, IndexedDocument> = { name: 'index', crash }
export const REINDEX_JOB: Job<{ document: Document; name: string }, IndexedDocument> = { name: 'reindex', crash }
