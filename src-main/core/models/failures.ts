import { PinciteError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'

export const unfinished = (model: string, reason: Notice, cause?: unknown) =>
  new PinciteError('model_failed', notice('model.unfinished', { model, reason }), { cause })

export const promptTooLong = () => new PinciteError('prompt_too_long', notice('model.promptTooLong'))
