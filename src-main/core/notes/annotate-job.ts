import { notice } from '../../contract/notice'
import type { AnnotateRequest } from '../formats/pdf/annotate'
import type { Job } from '../workers/job'

export const ANNOTATE_JOB: Job<AnnotateRequest, Uint8Array> = {
  name: 'annotate',
  crash: { code: 'reader_failed', message: notice('file.readerCrashed') },
}
