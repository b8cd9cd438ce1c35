import type { Problem } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Job } from '../../workers/job'
import type { InstalledEncoder } from './manifest'

const crash: Problem = { code: 'model_failed', message: notice('model.embedderCrashed') }

export type EmbedRequest = { encoder: InstalledEncoder; texts: string[] }

export const EMBED_JOB: Job<EmbedRequest, number[][]> = { name: 'embed', crash, holdsModel: true }
/** Runs a new model once, where its crashing does no harm. */
export const TRIAL_JOB: Job<InstalledEncoder, null> = { name: 'trial', crash }
