export const PULSE_MS = 1000

/** The core's sign of life. With `busy`, it is starting on work that may keep it silent for long. */
export type Pulse = { type: 'pulse'; busy: boolean }

/** In pulses, which are counted rather than timed, so that a laptop's sleep is no silence. */
const SILENCE = { usual: 30, afterStop: 5, busy: 1200 }

/** Tells a core that hangs from one that is at work. */
export class Silence {
  #missed = 0
  #limit = SILENCE.usual

  heard({ busy }: Pulse): void {
    this.#missed = 0
    this.#limit = busy ? SILENCE.busy : SILENCE.usual
  }

  /** The user has pressed Stop, and should not have to wait long for it. */
  hurry(): void {
    if (this.#limit === SILENCE.usual) this.#limit = this.#missed + SILENCE.afterStop
  }

  /** To be called once for each pulse that is due. */
  isTooLong(): boolean {
    return ++this.#missed > this.#limit
  }
}
