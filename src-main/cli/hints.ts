import { PinciteError, toProblem } from '../contract/errors'
import { verbatim } from '../contract/notice'
import { inEnglish } from '../contract/words'

/** Adds to errors with these codes what can be done about them on the command line. */
export const hinting =
  (codes: RegExp, hint: string) =>
  (error: unknown): never => {
    const { code, message } = toProblem(error)
    throw codes.test(code) ? new PinciteError(code, verbatim(inEnglish(message) + hint)) : error
  }

export const MODEL_FAILURES = /^(?:ollama|server|model)_/
