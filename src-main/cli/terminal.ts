import { styleText } from 'node:util'
import { createLogUpdate } from 'log-update'
import type { Problem } from '../contract/errors'
import type { InEnglish } from '../contract/words'
import { inert, jsonLine, oneLine } from './inert'
import { EXIT } from './session'

const BAR_CELLS = 24

type Style = Parameters<typeof styleText>[0]

/** Styled for standard output, if that is a terminal that shows colour. The text is made inert first. */
export const paint = (style: Style, text: string) => styleText(style, inert(text), { stream: process.stdout })

export function bar(label: string, done: number, total: number): string {
  const share = total > 0 ? Math.min(1, done / total) : 0
  const filled = Math.round(share * BAR_CELLS)
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${String(Math.floor(share * 100)).padStart(3)}%  ${oneLine(label)}`
}

/** Results go to standard output; progress, warnings and errors go to standard error. */
export class Terminal {
  readonly #live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : null
  #json = false

  useJson(): void {
    this.#json = true
  }

  /** `readable` must pass whatever it takes from the value through `inert` or `paint`. */
  result<T>(value: T, readable: (value: T) => string): void {
    this.progress([])
    process.stdout.write(`${this.#json ? jsonLine(value) : readable(value)}\n`)
  }

  /** Many results: a line of JSON for each, or one text for all. */
  results<T>(values: readonly T[], readable: (values: readonly T[]) => string): void {
    if (!this.#json) this.result(values, readable)
    else for (const value of values) this.result(value, String)
  }

  /** A file's content, with its Windows line ends kept. */
  verbatim(text: string): void {
    this.progress([])
    process.stdout.write(text.split('\r\n').map(inert).join('\r\n'))
  }

  note(message: string): void {
    process.stderr.write(`${oneLine(message)}\n`)
  }

  warn(message: string): void {
    this.progress([])
    process.stderr.write(`${styleText('yellow', inert(message), { stream: process.stderr })}\n`)
  }

  fail(failure: { id?: unknown; path?: string; error: InEnglish<Problem> }): void {
    process.exitCode = EXIT.failed
    this.progress([])
    const message = `${failure.path ? oneLine(failure.path) : 'pincite'}: ${inert(failure.error.message)}`
    if (this.#json) process.stdout.write(`${jsonLine(failure)}\n`)
    else process.stderr.write(`${styleText('red', message, { stream: process.stderr })}\n`)
  }

  /** Rows that are redrawn in place, on a terminal only. No rows clears them. */
  progress(rows: readonly string[]): void {
    if (rows.length > 0) this.#live?.(inert(rows.join('\n')))
    else this.#live?.clear()
  }
}
