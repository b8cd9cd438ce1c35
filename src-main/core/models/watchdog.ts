import { PinciteError } from '../../contract/errors'
import type { OllamaServer } from './ollama-server'

/** In spells of the server's patience. Before its first word, Ollama may have to load the model, or serve others. */
const SILENT_SPELLS = { beforeFirstWord: 15, afterIt: 3 }

export type Watchdog = {
  /** Aborted, with the error to show, once Ollama is taken to hang. */
  signal: AbortSignal
  /** A piece has come, so the prompt has been read. An empty one is no progress. */
  heard(isProgress: boolean): void
  dismiss(): void
}

/** Watches one streamed reply. `readingMs` is the most that its prompt should take. */
export function watchOver(server: OllamaServer, readingMs: number): Watchdog {
  const hang = new AbortController()
  let allowed = SILENT_SPELLS.beforeFirstWord + readingMs / server.patienceMs
  let spells = 0
  let hasBegun = false
  const timer = setInterval(async () => {
    if (++spells < allowed && ((await server.answers()) || spells === 0)) return
    hang.abort(new PinciteError('model_failed', 'Ollama has stopped responding. Restart it and try again.'))
  }, server.patienceMs)
  return {
    signal: hang.signal,
    heard(isProgress) {
      if (hasBegun && !isProgress) return
      hasBegun = true
      ;[allowed, spells] = [SILENT_SPELLS.afterIt, 0]
      timer.refresh()
    },
    dismiss() {
      clearInterval(timer)
      // Whatever ended the reading, the server must not be left writing.
      hang.abort()
    },
  }
}
