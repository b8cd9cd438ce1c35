import { resolve, sep } from 'node:path'
import { type Method, methods } from '../contract/methods'

type PathsOf = (request: unknown) => string[]

const noPaths: PathsOf = () => []
const namedPath: PathsOf = (request) => [methods['folders.add'].input.safeParse(request).data?.path ?? []].flat()

/** For each method, the paths that a request would touch. Null: the window may not call it. */
const WINDOW_METHODS: Record<Method, PathsOf | null> = {
  'library.add': (request) => methods['library.add'].input.safeParse(request).data?.paths ?? [],
  'library.index': noPaths,
  'library.list': noPaths,
  'library.remove': noPaths,
  'library.reread': noPaths,
  'library.view': noPaths,
  'library.locate': noPaths,
  'library.storedPdf': null,
  'files.parse': null,
  'folders.add': namedPath,
  'folders.remove': noPaths,
  'folders.list': noPaths,
  'folders.sync': noPaths,
  'ocr.list': noPaths,
  'ocr.add': namedPath,
  'ocr.remove': noPaths,
  search: noPaths,
  ask: (request) =>
    methods.ask.input.safeParse(request).data?.attachments.flatMap((file) => ('path' in file ? file.path : [])) ?? [],
  check: (request) => [methods.check.input.safeParse(request).data?.file ?? []].flat(),
  'tables.open': noPaths,
  'tables.fill': noPaths,
  'tables.list': noPaths,
  'tables.get': noPaths,
  'tables.csv': noPaths,
  'tables.remove': noPaths,
  'chats.list': noPaths,
  'chats.get': noPaths,
  'chats.remove': noPaths,
  status: noPaths,
  'models.choose': noPaths,
  'models.download': (request) => [methods['models.download'].input.safeParse(request).data?.folder ?? []].flat(),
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
    const paths = WINDOW_METHODS[method]?.(request)
    if (!paths) return `The window may not call ${method}.`
    const stranger = paths.find((path) => !this.#covers(resolve(path)))
    return stranger === undefined ? null : `Drop or pick ${stranger} again to use it.`
  }

  #covers(path: string): boolean {
    return this.#admitted.has(path) || [...this.#admitted].some((folder) => path.startsWith(folder + sep))
  }
}
