import { PinciteError, reasonOf, textOfError } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import type { EngineOptions } from './chat-model'
import { unfinished } from './failures'

/** In spells of the server's patience. Before its first word, it may have to load the model, or serve others. */
const SILENT_SPELLS = { beforeFirstWord: 15, afterIt: 3 }
/** A piece of a stream holds at least one token, so far more pieces than were allowed means a server that runs away. */
const OVERRUN = 4
/** A server may not heed a limit of a few tokens. */
const LEAST_LIMIT = 200

export type WatchedServer = { title: Notice; patienceMs: number; answers(): Promise<boolean> }
export type Piece = { text?: string | null; thought?: string | null }

function watchOver(server: WatchedServer, readingMs: number) {
  const hang = new AbortController()
  let allowed = SILENT_SPELLS.beforeFirstWord + readingMs / server.patienceMs
  let spells = 0
  let hasBegun = false
  const timer = setInterval(async () => {
    if (++spells < allowed && ((await server.answers()) || spells === 0)) return
    hang.abort(new PinciteError('model_failed', notice('server.silent', { server: server.title })))
  }, server.patienceMs)
  return {
    /** Aborted, with the error to show, once the server is taken to hang. */
    signal: hang.signal,
    /** A piece has come, so the prompt has been read. An empty one is no progress. */
    heard(isProgress: boolean): void {
      if (hasBegun && !isProgress) return
      hasBegun = true
      allowed = SILENT_SPELLS.afterIt
      spells = 0
      timer.refresh()
    },
    dismiss(): void {
      clearInterval(timer)
      // Whatever ended the reading, the server must not be left writing.
      hang.abort()
    },
  }
}

/** Reads a server's streamed reply to its end, or until it is stopped, hangs or runs away. Resolves to its text. */
export async function readStream(
  server: WatchedServer,
  model: string,
  { signal, readingMs, maxTokens, onText }: EngineOptions,
  open: (signal: AbortSignal) => AsyncIterable<Piece>,
): Promise<string> {
  const watchdog = watchOver(server, readingMs)
  let written = ''
  let pieces = 0
  try {
    for await (const { text, thought } of open(AbortSignal.any([signal, watchdog.signal]))) {
      const isProgress = Boolean(text?.trim() || thought)
      watchdog.heard(isProgress)
      if (isProgress && ++pieces > OVERRUN * Math.max(maxTokens, LEAST_LIMIT))
        throw new PinciteError('model_failed', notice('server.overran'))
      written += text ?? ''
      if (text) onText?.(text)
    }
  } catch (error) {
    watchdog.signal.throwIfAborted()
    const isFragment = error instanceof PinciteError && /^server\.(?:malformed|overran)$/.test(error.notice.code)
    if (error instanceof PinciteError && !isFragment) throw error
    const isCut = /terminated|Did not receive/.test(textOfError(error))
    if (!signal.aborted) throw unfinished(model, isCut ? notice('server.hungUp') : reasonOf(error), error)
  } finally {
    watchdog.dismiss()
  }
  return written
}
