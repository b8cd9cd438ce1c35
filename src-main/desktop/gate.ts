import { resolve } from 'node:path'
import { PinciteError } from '../contract/errors'
import { type Call, type Input, type Method, methods } from '../contract/methods'
import { notice } from '../contract/notice'
import { isWithin } from '../core/ingest/paths'
import { type Consent, EXPOSURE, type Exposure } from './exposure'

/** Puts the question to the user. */
type Confirm = (consent: Consent) => Promise<boolean>

/** Keeps the page to what the user has dropped, picked or agreed to, whatever runs in it. */
export class Gate {
  readonly #admitted = new Set<string>()
  readonly #call: Call

  constructor(call: Call) {
    this.#call = call
  }

  admit(paths: readonly string[]): string[] {
    for (const path of paths) this.#admitted.add(resolve(path))
    return [...paths]
  }

  /** Throws if the call is refused. One that may need consent gives a promise; the others keep their order. */
  check<M extends Method>(method: M, request: unknown, confirm: Confirm): Promise<void> | null {
    const exposure: Exposure<M> = EXPOSURE[method]
    const closed = () => new PinciteError('file_denied', notice('request.closed', { method }))
    if (exposure === 'open') return null
    if (exposure === 'closed') throw closed()
    const input = methods[method].input.safeParse(request).data as Input<M> | undefined
    // The core refuses it by the same schema, and says why.
    if (input === undefined) return null
    if (exposure.allows?.(input) === false) throw closed()
    const stranger = exposure.paths?.(input).find((path) => path !== undefined && !this.#covers(resolve(path)))
    if (stranger !== undefined) throw new PinciteError('file_denied', notice('request.pickAgain', { path: stranger }))
    if (!exposure.consent) return null
    return Promise.resolve(exposure.consent(input, this.#call)).then(async (consent) => {
      if (consent && !(await confirm(consent))) throw new PinciteError('cancelled', notice('stopped'))
    })
  }

  #covers(path: string): boolean {
    return this.#admitted.has(path) || [...this.#admitted].some((folder) => isWithin(folder, path))
  }
}
