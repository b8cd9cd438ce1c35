import { notice } from '../../../contract/notice'
import type { Job } from '../../workers/job'
import type { SwapRequest } from './swap'

export const SWAP_JOB: Job<SwapRequest, null> = {
  name: 'swap',
  crash: { code: 'library_unusable', message: notice('backup.cutShort') },
}
