import { z } from 'zod'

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
  'model_missing',
  'model_refused',
  'model_failed',
  'prompt_too_long',
  'core_stopped',
  'cannot_serve',
])
export type ErrorCode = z.infer<typeof ErrorCode>

export const Problem = z.object({ code: ErrorCode, message: z.string() })
export type Problem = z.infer<typeof Problem>

/** The one error that Pincite throws. Its message is written for the user and names the cause. */
export class PinciteError extends Error {
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/** Any thrown value, in the form that crosses a process boundary. */
export function toProblem(error: unknown): Problem {
  if (error instanceof PinciteError) return { code: error.code, message: error.message }
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Stopped.' }
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) }
}

export const fromProblem = ({ code, message }: Problem) => new PinciteError(code, message)
