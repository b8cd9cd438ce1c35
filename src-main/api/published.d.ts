// The package's types. They stand alone, and the compiler holds the core's own results to them.

/** In points from the top left corner of the page as it is displayed. */
export type Box = { page: number; x: number; y: number; width: number; height: number }

/** Consecutive lines of one document. Pages and lines count from 1. */
export type Span = {
  docId: string
  doc: string
  page: number | null
  pageLabel: string | null
  lines: [first: number, last: number]
  quote: string
  boxes: Box[]
  section: string | null
}

/** A cell of a table. Its amount is `value` times `scale`. */
export type Cell = {
  line: number
  column: number
  text: string
  rowLabel: string | null
  rowGroup: string | null
  header: string | null
  value: number | null
  unit: string | null
  scale: number
  box: Box | null
}

export type Sentence = {
  text: string
  citations: number[]
  support: 'supported' | 'partial' | 'unsupported' | 'unchecked'
  /** A code for why, such as `entailed`, `wrong_cell` or `words_match`. */
  reason?: string
  /** The words in which the sentence and its source differ. */
  differing?: { said: string[]; source: string[] }
  note?: string
}

export type Answer = {
  status: 'answered' | 'not_found' | 'no_documents'
  /** With markers such as [1] and [2, 3]. */
  answer: string
  sentences: Sentence[]
  citations: (Span & { n: number; cell?: Cell })[]
  /** For `not_found`: only some passages were searched, or a model read all of the text. */
  absence?: 'passages' | 'whole'
  /** For `not_found`: the closest text, which is no answer. */
  nearest: Span[]
  mode: 'passages' | 'whole' | 'quote'
  model: string | null
  notices: string[]
}

export type Added = {
  path: string
  docId: string
  doc: string
  status: 'added' | 'updated' | 'unchanged'
  warnings: string[]
}
export type FileFailure = { path: string; error: { code: string; message: string } }
export type Listed = { docId: string; doc: string; path: string | null; pageCount: number | null; state: string }

type Stoppable = { signal?: AbortSignal }
/** `docs` are ids, file names or paths. With neither field, the whole library. */
type Scope = { docs?: string[]; collection?: string }

export type AddOptions = Stoppable & { collection?: string; password?: string; encoding?: string }
export type SearchOptions = Stoppable & Scope & { top?: number }
export type AskOptions = Stoppable &
  Scope & {
    mode?: 'auto' | 'passages' | 'whole' | 'quote'
    /** The chat to save the turn in and to follow on from. Without one, nothing is saved. */
    chat?: string
    /** The model's words as they come, before they are checked. */
    onText?(text: string): void
  }

/** A method that fails rejects with an `Error` that has a `code`, as in the command line's JSON. */
export type Library = {
  /** Imports files and folders, and resolves when they are indexed. A file that fails does not stop the others. */
  add(paths: string[], options?: AddOptions): Promise<(Added | FileFailure)[]>
  list(): Promise<Listed[]>
  search(text: string, options?: SearchOptions): Promise<(Span & { score: number })[]>
  ask(question: string, options?: AskOptions): Promise<Answer>
  close(): Promise<void>
}

/** Each option stands in for its environment variable: `PINCITE_HOME`, `OLLAMA_HOST`, `PINCITE_CHAT_MODEL` and `PINCITE_EMBED_MODEL`. */
export type LibraryOptions = { home?: string; ollamaHost?: string; chatModel?: string; embedModel?: string }

/** Opens a library, or makes it. By default it is the one that the window uses. */
export function openLibrary(options?: LibraryOptions): Promise<Library>
