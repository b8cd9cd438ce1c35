import type { InstalledEncoder } from './manifest'
import type { Session } from './session'

/** The encoders that this process has loaded. One that has not run for `idleMs` gives its memory back. */
export class OpenSessions {
  readonly #idleMs: number
  readonly #sessions = new Map<string, Promise<Session>>()

  constructor(idleMs: number) {
    this.#idleMs = idleMs
  }

  /** `key` changes when the weights do. */
  get(key: string, encoder: InstalledEncoder): Promise<Session> {
    const loading = this.#sessions.get(key) ?? this.#open(key, encoder)
    this.#sessions.set(key, loading)
    loading.catch(() => this.#sessions.delete(key))
    return loading
  }

  async #open(key: string, encoder: InstalledEncoder): Promise<Session> {
    const session = await (await import('./session')).openSession(encoder)
    const idle = setTimeout(() => {
      this.#sessions.delete(key)
      void session.unload()
    }, this.#idleMs).unref()
    return { ...session, run: (...ids) => session.run(...ids).finally(() => idle.refresh()) }
  }
}
