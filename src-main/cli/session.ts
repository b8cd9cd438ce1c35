import type { EnglishCall } from '../contract/english-call'
import type { Terminal } from './terminal'

export const EXIT = { failed: 1, usage: 2 }

/** What every command works with. Its calls stop on Ctrl+C. */
export type Session = { call: EnglishCall; terminal: Terminal; signal: AbortSignal }
