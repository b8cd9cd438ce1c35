import { z } from 'zod'
import { AgentSettings, ServeOptions, Sharing, TaskSummary } from './agent'
import { Answer, AskMode, Chat, ChatSummary, Checked, Message, Question } from './answer'
import { Compared, ComparedRow, Versions } from './comparison'
import { Citation, DocumentView, Line, Span } from './document'
import type { CallEvent } from './events'
import {
  Added,
  Attachment,
  Doc,
  Excerpt,
  ExcerptRange,
  FileContent,
  FileFailure,
  IndexNode,
  Kept,
  Listed,
  Name,
  Path,
  Removed,
  Scope,
  WatchedFolder,
} from './library'
import { Selected } from './note'
import { noteMethods } from './note-methods'
import { Notice, saying } from './notice'
import { CitationStyle } from './reference'
import { Connection, ServerEngine, Status } from './status'
import { tableMethods } from './table-methods'
import { Locale } from './translate'

const MAX_CHECKED_CHARS = 1_000_000

const Nothing = z.object({})
const Paths = z.array(z.string().min(1)).min(1)
const ReadOptions = z.object({ password: z.string().optional(), encoding: z.string().min(1).optional() })
/** `missing` names the documents of which it holds no copy. */
const Backup = Path.extend({ missing: z.array(z.string()) })
const OcrCode = z.string().regex(/^[a-z]{3}(?:_[a-z]+){0,2}$/, saying('request.ocrCode'))
export const Found = z.object({
  /** `matches` are where the query's words stand in the quote. With `matchingOnly`, `bestLine` has most of them. */
  hits: z.array(
    Span.extend({ score: z.number(), matches: z.array(z.tuple([z.int(), z.int()])), bestLine: z.int().optional() }),
  ),
  query: z.string(),
  notices: z.array(Notice),
})
export type Found = z.infer<typeof Found>

/** Every operation of the core. The window and the command line reach it through this table alone. */
export const methods = {
  'library.add': {
    input: ReadOptions.extend({
      paths: Paths,
      collection: Scope.shape.collection,
      /** Leaves the OCR of pictures in long PDFs to `library.index`. */
      keywordsFirst: z.boolean().default(false),
    }),
    output: z.array(z.union([Added, FileFailure])),
  },
  /** Goes on with the files that were still to be read when Pincite last quit. */
  'library.resume': { input: Nothing, output: z.array(z.union([Added, FileFailure])) },
  /** Returns once every index is up to date, and every passage has its vectors. */
  'library.index': { input: Nothing, output: z.null() },
  'library.list': { input: Nothing, output: z.array(Listed) },
  /** Copies of changed and deleted files, which are kept for the chats and tables that cite them. */
  'library.kept': { input: Nothing, output: z.array(Kept) },
  /** The latest version of each of these documents. */
  'library.successors': { input: z.object({ docIds: z.array(z.string()) }), output: z.record(z.string(), z.string()) },
  /** With `more`, the slow part of a purge is left to one `library.finishRemoving` after the last document. */
  'library.remove': {
    input: Doc.extend({ purge: z.boolean().default(false), more: z.boolean().default(false) }),
    output: Removed,
  },
  'library.finishRemoving': { input: Nothing, output: z.null() },
  'library.addSamples': { input: Nothing, output: z.array(z.union([Added, FileFailure])) },
  'library.rename': { input: Doc.extend({ name: Name }), output: z.null() },
  /** Where the file that a document came from is now. */
  'library.original': { input: Doc, output: Path },
  'library.span': { input: Span.pick({ docId: true, lines: true }), output: Span },
  /** The lines that a selection is on. */
  'library.select': { input: Selected, output: Span },
  'library.read': { input: ExcerptRange.extend(Doc.shape), output: Excerpt },
  'collections.set': {
    input: z.object({ name: Name, docIds: z.array(z.string()), member: z.boolean() }),
    output: z.null(),
  },
  /** With `to` null, the collection is dissolved. Its documents stay. */
  'collections.rename': { input: z.object({ name: Name, to: Name.nullable() }), output: z.null() },
  'index.show': { input: Doc, output: z.array(IndexNode) },
  'index.export': {
    input: Path,
    output: z.object({ path: z.string(), nodes: z.int(), vectors: z.int(), embedder: z.string().nullable() }),
  },
  'index.import': { input: Path, output: z.array(z.union([Added, FileFailure])) },
  /** Writes a copy of the whole library into a new folder inside this one. */
  'data.backup': { input: Path, output: Backup },
  /** Takes a backup, or the folder that it was made into. Only with `partial` may it lack copies of documents. */
  'data.restore': { input: Path.extend({ partial: z.boolean().default(false) }), output: Backup },
  /** Rebuilds a damaged library from its stored copies. `keptAt` is where the damaged database was put, if there was one. */
  'data.repair': {
    input: ReadOptions.pick({ password: true }),
    output: z.object({
      keptAt: z.string().nullable(),
      restored: z.int(),
      failures: z.array(FileFailure),
    }),
  },
  'data.erase': { input: Nothing, output: z.null() },
  /** Reads a document anew from the library's copy. */
  'library.reread': { input: ReadOptions.extend({ doc: z.string().min(1) }), output: z.null() },
  'library.view': {
    input: z.object({ docId: z.string(), withText: z.boolean().default(false) }),
    output: DocumentView,
  },
  /** The lines of a PDF or a picture that OCR read. */
  'library.recognised': { input: z.object({ docId: z.string() }), output: z.array(Line) },
  'library.storedPdf': { input: z.object({ docId: z.string() }), output: z.object({ path: z.string() }) },
  /** Where a saved quote stands in the document's present lines, or null if that is not certain. */
  'library.locate': {
    input: Citation.pick({ docId: true, lines: true, quote: true }).extend({
      context: Citation.shape.context.optional(),
      page: Citation.shape.page.optional(),
    }),
    output: Span.shape.lines.nullable(),
  },
  /** Results come as events, so that a long run holds one file at a time. */
  'files.parse': { input: ReadOptions.extend({ paths: Paths, cells: z.boolean().optional() }), output: z.null() },
  'folders.add': { input: Path, output: z.null() },
  /** Goes on with a folder that is paused, or that another has taken the place of. */
  'folders.resume': { input: Path, output: z.null() },
  /** Stops watching. The folder's documents stay. */
  'folders.remove': { input: Path, output: z.null() },
  /** Tries a watched file that failed again. */
  'folders.retry': { input: Path.extend(ReadOptions.shape), output: z.null() },
  'folders.list': { input: Nothing, output: z.array(WatchedFolder) },
  /** Brings every watched folder into step. With `follow`, keeps them so until it is stopped. */
  'folders.sync': { input: z.object({ follow: z.boolean().default(false) }), output: z.null() },
  /** Tesseract's codes for the languages that OCR reads. */
  'ocr.list': { input: Nothing, output: z.array(z.object({ code: z.string(), bundled: z.boolean() })) },
  /** Downloads a language, or takes it from a `.traineddata` file. */
  'ocr.add': { input: z.union([z.strictObject({ code: OcrCode }), Path]), output: z.object({ code: z.string() }) },
  'ocr.remove': { input: z.object({ code: OcrCode }), output: z.null() },
  search: {
    input: Scope.extend({
      text: Question,
      top: z.int().min(1).max(1000).default(10),
      /** Only passages that match, rather than the nearest whatever they are. Those with the very words come first. */
      matchingOnly: z.boolean().default(false),
      history: z.array(Message).default([]),
    }),
    output: Found,
  },
  ask: {
    input: Scope.extend({
      text: Question,
      mode: AskMode.default('auto'),
      attachments: z.array(Attachment).default([]),
      /** The chat that keeps this turn, started if it is new. Without one, nothing is saved. */
      chat: z.string().min(1).max(200).optional(),
      /** Earlier turns, for a question outside any chat. */
      history: z.array(Message).default([]),
      /** The id of a turn that this one takes the place of. Once it is answered in full, that turn and all later ones go. */
      replace: z.int().optional(),
      /** The id of a failed turn that this one takes the place of. If that was an edit, so is this. */
      retry: z.int().optional(),
    }),
    output: Answer,
  },
  /** Loads the models, for a question that is being typed. */
  'ask.prepare': { input: z.object({ mode: AskMode.default('auto') }), output: z.null() },
  check: {
    input: Scope.extend({
      text: z.string().trim().min(1, saying('request.textEmpty')).max(MAX_CHECKED_CHARS).optional(),
      /** A document whose text is to be checked. It is not added to the library. */
      file: z.string().min(1).optional(),
      /** Keep the result among the chats, also if it is stopped. */
      save: z.boolean().default(false),
    }).refine(({ text, file }) => (text === undefined) !== (file === undefined), saying('request.textOrFile')),
    output: Checked,
  },
  compare: { input: Versions, output: Compared },
  /** With all of both texts, for showing them side by side. */
  'compare.view': { input: Versions, output: Compared.extend({ rows: z.array(ComparedRow) }) },
  /** A Word file with the changes tracked. */
  'compare.redline': { input: Versions, output: FileContent },
  /** A chat model's account of the changes, with each sentence checked against both versions. */
  'compare.summary': { input: Versions.extend({ language: Locale.default('en') }), output: Checked },
  ...tableMethods,
  ...noteMethods,
  'chats.rename': { input: z.object({ id: z.string(), title: Name }), output: z.null() },
  /** An empty list is the whole library. */
  'chats.setScope': { input: z.object({ id: z.string(), docIds: z.array(z.string()) }), output: z.null() },
  /** As Word, a saved check is its draft with a comment on each flagged sentence. */
  'chats.export': {
    input: z.object({
      id: z.string(),
      format: z.enum(['markdown', 'docx', 'html']),
      language: Locale.default('en'),
      style: CitationStyle.optional(),
    }),
    output: z.object({ title: z.string(), base64: z.string() }),
  },
  /** With `text`, only the chats that hold it. */
  'chats.list': { input: z.object({ text: z.string().default('') }), output: z.array(ChatSummary) },
  'chats.get': { input: z.object({ id: z.string() }), output: Chat.nullable() },
  /** Gives up a question that has no answer. */
  'chats.discardTurn': { input: z.object({ id: z.string(), turn: z.int() }), output: z.null() },
  'chats.remove': { input: z.object({ id: z.string() }), output: z.null() },
  /** Serves other agents over A2A until it is stopped. Its address comes as an event. */
  'agent.serve': { input: ServeOptions, output: z.null() },
  'agent.settings': { input: Nothing, output: AgentSettings },
  'agent.configure': {
    input: Sharing.extend({ enabled: z.boolean(), newToken: z.boolean().default(false) }),
    output: AgentSettings,
  },
  'agent.tasks': { input: Nothing, output: z.array(TaskSummary) },
  status: { input: Nothing, output: Status },
  /** Every address that Pincite has sent a request to. */
  'connections.list': { input: Nothing, output: z.array(Connection) },
  'models.choose': {
    input: z.object({ chat: z.string().min(1).nullish(), embed: z.string().min(1).nullish() }),
    output: z.null(),
  },
  /** A server of the user's choice. Null goes back to what the environment says. */
  'models.setServer': {
    input: z.object({
      engine: ServerEngine.default('ollama'),
      address: z.string().trim().min(1).nullable(),
      key: z
        .string()
        .trim()
        .regex(/^[!-~]+$/)
        .optional(),
    }),
    output: z.null(),
  },
  /** Has a server download a model. After a stop, it goes on where it left off. */
  'models.pull': { input: z.object({ name: Name }), output: z.null() },
  /** Adds models from a file or a folder. With `builtin`, a GGUF is kept by Pincite even if a server would take it. */
  'models.import': {
    input: Path.extend({ builtin: z.boolean().default(false) }),
    output: z.object({ names: z.array(z.string()) }),
  },
  'models.measure': { input: z.object({ name: Name }), output: z.null() },
  /** Times the built-in engine, on which the recommendation of a chat model rests. */
  'models.timeMachine': { input: Nothing, output: z.null() },
  /** `billions` picks a chat model of another size than the recommended one. After a stop, it goes on where it left off. */
  'models.download': {
    input: z.object({
      pack: z.enum(['search', 'multilingual', 'chat']).default('search'),
      folder: z.string().optional(),
      billions: z.literal([2, 4, 9]).optional(),
    }),
    output: z.object({ folder: z.string(), names: z.array(z.string()) }),
  },
} as const

export type Method = keyof typeof methods
export type Request<M extends Method> = z.input<(typeof methods)[M]['input']>
export type Input<M extends Method> = z.output<(typeof methods)[M]['input']>
export type Output<M extends Method> = z.output<(typeof methods)[M]['output']>

export type CallOptions = { signal?: AbortSignal; onEvent?: (event: CallEvent) => void }
export type Call = <M extends Method>(method: M, request: Request<M>, options?: CallOptions) => Promise<Output<M>>
