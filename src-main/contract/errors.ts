import { z } from 'zod'
import { Notice, notice, verbatim } from './notice'
import { formatNotice } from './words'

export const ErrorCode = z.enum([
  'usage',
  'cancelled',
  'internal',
  'file_missing',
  'file_denied',
  'file_empty',
  'file_corrupt',
  'file_locked',
  'file_unsupported',
  'file_too_large',
  'reader_failed',
  'not_found',
  'ambiguous_document',
  'library_too_new',
  'library_unusable',
  'library_damaged',
  'backup_incomplete',
  'network_refused',
  'download_failed',
  'ollama_unreachable',
  'server_unreachable',
  'model_missing',
  'model_refused',
  'model_failed',
  'prompt_too_long',
  'core_stopped',
  'cannot_serve',
])
export type ErrorCode = z.infer<typeof ErrorCode>

export const Problem = z.object({ code: ErrorCode, message: Notice })
export type Problem = z.infer<typeof Problem>

/** The one error that Pincite throws. Its notice is written for the user and names the cause. */
export class PinciteError extends Error {
  readonly code: ErrorCode
  readonly notice: Notice

  constructor(code: ErrorCode, said: Notice, options?: ErrorOptions) {
    super(formatNotice('en', said), options)
    this.code = code
    this.notice = said
  }
}

/** Any thrown value, in the form that crosses a process boundary. */
export function toProblem(error: unknown): Problem {
  if (error instanceof PinciteError) return { code: error.code, message: error.notice }
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: notice('stopped') }
  return { code: 'internal', message: verbatim(textOfError(error)) }
}

export const reasonOf = (error: unknown) => toProblem(error).message

export const fromProblem = ({ code, message }: Problem) => new PinciteError(code, message)

/** The same failure, with the name of the file that it is about. */
export const failureOfFile = (name: string, error: unknown) =>
  new PinciteError(toProblem(error).code, notice('about', { name, reason: reasonOf(error) }))

export const wantsPassword = ({ message }: Problem) => /^(?:pdf|archive)\.(?:locked|wrongPassword)$/.test(message.code)

/** What a library said as it failed, for telling its failures apart. */
export const textOfError = (error: unknown) => (error instanceof Error ? error.message : String(error))
