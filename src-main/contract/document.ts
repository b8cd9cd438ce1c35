import { z } from 'zod'
import { Notice } from './notice'

/** Points, from the top left corner of the page as it is displayed. */
export const Box = z.object({ page: z.int(), x: z.number(), y: z.number(), width: z.number(), height: z.number() })
export type Box = z.infer<typeof Box>

/** Inline styling over a range of a line's text. */
export const Mark = z.object({
  start: z.int(),
  end: z.int(),
  style: z.enum(['strong', 'emphasis', 'code', 'delete', 'math']),
})
export type Mark = z.infer<typeof Mark>

/** The unit of citation: a sentence, a heading or a table row. */
export const Line = z.object({
  n: z.int(),
  text: z.string(),
  page: z.int().nullable(),
  boxes: z.array(Box),
  /** Where the line stands in a plain text file, in UTF-16 units of the decoded text. */
  offsets: z.tuple([z.int(), z.int()]).optional(),
  marks: z.array(Mark).optional(),
  cells: z.array(z.string()).optional(),
  /** Its row in a sheet, as a spreadsheet program numbers it. */
  row: z.int().optional(),
})
export type Line = z.infer<typeof Line>

/** Consecutive lines with one role. `furniture` is a running header, footer or page number. */
export const Block = z.object({
  kind: z.enum(['heading', 'paragraph', 'item', 'quote', 'table', 'code', 'furniture']),
  first: z.int(),
  last: z.int(),
  /** A heading's rank, or a list item's depth. Both count from 1. */
  level: z.int().optional(),
  /** A list item's number or bullet, where its first line does not hold it. */
  marker: z.string().optional(),
  /** Whether a table's first row names its columns. */
  hasHeader: z.boolean().optional(),
  /** The part of the file that it is in: a sheet, an attachment, a member of an archive. */
  part: z.string().optional(),
})
export type Block = z.infer<typeof Block>

export const PageRecord = z.object({
  page: z.int(),
  label: z.string().nullable(),
  read: z.enum(['text', 'ocr', 'empty', 'unreadable']),
})
export type PageRecord = z.infer<typeof PageRecord>

export const Format = z.enum([
  'pdf',
  'image',
  'word',
  'slides',
  'spreadsheet',
  'ebook',
  'html',
  'email',
  'archive',
  'markdown',
  'text',
  'data',
  'code',
])
export type Format = z.infer<typeof Format>

/** These are drawn page by page, and cited by boxes. */
export const isShownAsPdf = (format: Format) => format === 'pdf' || format === 'image'

const LineRange = z.tuple([z.int(), z.int()])

/** Consecutive lines of one document. The quote is always their stored text. */
export const Span = z.object({
  docId: z.string(),
  doc: z.string(),
  page: z.int().nullable(),
  pageLabel: z.string().nullable(),
  lines: LineRange,
  quote: z.string(),
  boxes: z.array(Box),
  section: z.string().nullable(),
})
export type Span = z.infer<typeof Span>

export const Citation = Span.extend({
  n: z.int(),
  /** The text on either side of the quote, which finds it again after the file is read anew. */
  context: z.object({ before: z.string(), after: z.string() }),
  /** Set on a saved citation whose document has since left the library. */
  removed: z.boolean().optional(),
})
export type Citation = z.infer<typeof Citation>

/** What the viewer needs. A PDF is drawn from its stored file, so it carries lines only on request. */
export const DocumentView = z.object({
  docId: z.string(),
  doc: z.string(),
  format: Format,
  /** False for an earlier version of a changed file, kept because a chat cites it. */
  current: z.boolean(),
  encoding: z.string().nullable(),
  warnings: z.array(Notice),
  pages: z.array(PageRecord),
  outline: z.array(z.object({ level: z.int(), line: Line })),
  blocks: z.array(Block),
  lines: z.array(Line),
  plainText: z.string().nullable(),
})
export type DocumentView = z.infer<typeof DocumentView>
