import { resolve } from 'node:path'
import { z } from 'zod'
import { Sharing } from '../contract/agent'
import type { Method } from '../contract/methods'
import { isWithin } from '../core/library/paths'

/** The window may not call these: they give or take paths that it has no business with. */
const NOT_FOR_THE_WINDOW: Method[] = ['library.storedPdf', 'library.original', 'files.parse']
/** These name a watched folder or file, which the core checks against its own list. */
const CHECKED_BY_THE_CORE: Method[] = ['folders.remove', 'folders.retry']

/** Every field of a request that names a file, whichever method it is for. */
const PathFields = z.object({
  path: z.string().optional(),
  paths: z.array(z.string()).default([]),
  file: z.string().optional(),
  folder: z.string().optional(),
  attachments: z.array(z.object({ path: z.string().optional() })).default([]),
})

/** The window serves on loopback, with the library's token. Anything wider takes the command line. */
const WindowServing = Sharing.strict()

function pathsIn(method: Method, request: unknown): string[] | null {
  const fields = PathFields.safeParse(request).data
  if (!fields || NOT_FOR_THE_WINDOW.includes(method)) return null
  const { path, paths, file, folder, attachments } = fields
  if (method === 'agent.serve' && !WindowServing.safeParse(request).success) return null
  return CHECKED_BY_THE_CORE.includes(method)
    ? []
    : [path, ...paths, file, folder, ...attachments.map((attached) => attached.path)].filter(
        (named) => named !== undefined,
      )
}

/** Keeps the page to the files that the user has dropped or picked, whatever runs in it. */
export class Gate {
  readonly #admitted = new Set<string>()

  admit(paths: readonly string[]): string[] {
    for (const path of paths) this.#admitted.add(resolve(path))
    return [...paths]
  }

  /** Why the call is refused, or null if it may go on. */
  objection(method: Method, request: unknown): string | null {
    const paths = pathsIn(method, request)
    if (!paths) return `The window may not call ${method}.`
    const stranger = paths.find((path) => !this.#covers(resolve(path)))
    return stranger === undefined ? null : `Drop or pick ${stranger} again to use it.`
  }

  #covers(path: string): boolean {
    return this.#admitted.has(path) || [...this.#admitted].some((folder) => isWithin(folder, path))
  }
}
