import { readFileSync, writeFileSync } from 'node:fs'
import { z } from 'zod'
import { Preferences } from '../contract/shell'
import { moveFile } from '../core/base/move-file'

const Bounds = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() })
const State = z.object({
  bounds: Bounds.nullable().catch(null),
  maximized: z.boolean().catch(false),
  /** Where the last file dialog was left. */
  folder: z.string().nullable().catch(null),
  preferences: Preferences.catch(() => Preferences.parse({})),
})
type State = z.infer<typeof State>

/** How the window was left. It is kept beside the library, so that the window can open before the core has started. */
export class Remembered {
  readonly #path: string
  state: State

  constructor(path: string) {
    this.#path = path
    try {
      this.state = State.parse(JSON.parse(readFileSync(path, 'utf8')))
    } catch {
      this.state = State.parse({})
    }
  }

  update(change: Partial<State>): void {
    this.state = { ...this.state, ...change }
    try {
      writeFileSync(`${this.#path}.part`, JSON.stringify(this.state))
      moveFile(`${this.#path}.part`, this.#path)
    } catch {
      // A full or read-only disk is reported by the core, where it matters.
    }
  }
}
