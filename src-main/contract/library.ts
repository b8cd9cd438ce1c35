import { z } from 'zod'
import { Cell, Format, Line, PageRecord, Paper } from './document'
import { Problem } from './errors'
import { Notice, saying } from './notice'

export const Path = z.object({ path: z.string().min(1) })
export const Name = z.string().trim().min(1, saying('request.nameEmpty')).max(300)
/** An id, a file name or a path. */
export const Doc = z.object({ doc: z.string().min(1) })
export const FileContent = z.object({ base64: z.string() })

export const FileFailure = z.object({ path: z.string(), error: Problem })
export type FileFailure = z.infer<typeof FileFailure>

export const Added = z.object({
  path: z.string(),
  docId: z.string(),
  doc: z.string(),
  status: z.enum(['added', 'updated', 'unchanged']),
  warnings: z.array(Notice),
})
export type Added = z.infer<typeof Added>

export const Listed = z.object({
  docId: z.string(),
  doc: z.string(),
  path: z.string().nullable(),
  pageCount: z.int().nullable(),
  /** `indexing`: keyword search works, and vectors or the text of pictures are still to come. */
  state: z.enum(['indexing', 'ready']),
  format: Format,
  encoding: z.string().nullable(),
  bytes: z.int(),
  /** The share of its vectors that are made, from 0 to 1. */
  indexed: z.number(),
  addedAt: z.int(),
  collections: z.array(z.string()),
  warnings: z.array(Notice),
  paper: Paper.nullable(),
  /** The earlier versions of its file that the library still holds, the latest first. */
  versions: z.array(z.object({ docId: z.string(), addedAt: z.int() })),
})
export type Listed = z.infer<typeof Listed>

export const Kept = Listed.pick({ docId: true, doc: true, bytes: true })
export type Kept = z.infer<typeof Kept>

export const Parsed = z.object({
  path: z.string(),
  markdown: z.string(),
  lines: z.array(Line),
  warnings: z.array(Notice),
  pages: z.array(PageRecord),
  format: Format,
  encoding: z.string().nullable(),
  paper: Paper.nullable(),
  /** Only on request. */
  cells: z.array(Cell).optional(),
})
export type Parsed = z.infer<typeof Parsed>

export const Removed = z.object({ docId: z.string(), doc: z.string(), status: z.literal('removed') })
export type Removed = z.infer<typeof Removed>

/** A file on disk, or its bytes. */
export const Attachment = z.union([
  z.strictObject({ path: z.string().min(1) }),
  z.strictObject({ name: z.string().min(1), base64: z.base64() }),
])
export type Attachment = z.infer<typeof Attachment>

/** Which documents a request is about. With neither field, all of them. */
export const Scope = z.object({
  /** Ids, file names or paths. */
  docs: z.array(z.string().min(1)).optional(),
  collection: z.string().min(1).optional(),
})
export type Scope = z.infer<typeof Scope>

export const WatchedFolder = z.object({
  path: z.string(),
  /** False while it cannot be found, or another drive is in its place. Its documents stay. */
  available: z.boolean(),
  /** It came with a backup, and is not read until it is added here. */
  paused: z.boolean(),
  files: z.int(),
  failures: z.array(FileFailure),
})
export type WatchedFolder = z.infer<typeof WatchedFolder>

/** A passage as the index holds it. */
export const IndexNode = z.object({
  id: z.string(),
  text: z.string(),
  metadata: z.object({ title: z.string(), context: z.string(), page: z.int().nullable(), language: z.string() }),
  lines: z.tuple([z.int(), z.int()]),
  source: z.string(),
  previous: z.string().nullable(),
  next: z.string().nullable(),
  /** `none`: there is no embedder, or it does not read the passage's language. */
  vector: z.enum(['made', 'pending', 'none']),
})
export type IndexNode = z.infer<typeof IndexNode>

const Ordinal = z.int().min(1).optional()
export const ExcerptRange = z.object({ firstLine: Ordinal, lastLine: Ordinal, firstPage: Ordinal, lastPage: Ordinal })
export type ExcerptRange = z.infer<typeof ExcerptRange>

export const Excerpt = Listed.pick({ docId: true, doc: true, pageCount: true, warnings: true }).extend({
  lineCount: z.int(),
  lines: z.array(Line.pick({ n: true, text: true, page: true })),
  /** The first line that was asked for and did not fit. */
  nextLine: z.int().nullable(),
})
export type Excerpt = z.infer<typeof Excerpt>
