import { z } from 'zod'
import { Notice } from './notice'

/** Points, from the top left corner of the page as it is displayed. */
export const Box = z.object({ page: z.int(), x: z.number(), y: z.number(), width: z.number(), height: z.number() })
export type Box = z.infer<typeof Box>

/** Inline styling over a range of a line's text. */
export const Mark = z.object({
  start: z.int(),
  end: z.int(),
  /** Raised text that could be misread starts with `^`, which its mark covers. */
  style: z.enum(['strong', 'emphasis', 'code', 'delete', 'math', 'raised']),
})
export type Mark = z.infer<typeof Mark>

/** Why text is not live. `deleted` is a tracked change, and `reading` an aid to pronouncing. */
export const TextState = z.enum(['struck', 'deleted', 'hidden', 'covered', 'reading', 'watermark'])
export type TextState = z.infer<typeof TextState>

/** Text that is in the file but not in force. It is kept beside a line, so that it is never searched or quoted. */
export const Aside = z.object({
  text: z.string(),
  state: TextState,
  /** Its place in the line's text, or in that of the cell in `column`. */
  at: z.int(),
  column: z.int().optional(),
  /** It was a paragraph or a row of its own: before the line if `at` is 0, and otherwise after it. */
  apart: z.boolean().optional(),
})
export type Aside = z.infer<typeof Aside>

/** A box as x, y, width and height, which is short enough to keep for every cell. */
export const CellArea = z.tuple([z.number(), z.number(), z.number(), z.number()])
export type CellArea = z.infer<typeof CellArea>

/** Consecutive numbers, from the first to the last. */
const LineRange = z.tuple([z.int(), z.int()])

/** The unit of citation: a sentence, a heading or a table row. */
export const Line = z.object({
  n: z.int(),
  text: z.string(),
  page: z.int().nullable(),
  boxes: z.array(Box),
  /** Where the line stands in a plain text file, in UTF-16 units of the decoded text. */
  offsets: z.tuple([z.int(), z.int()]).optional(),
  /** The lines of a plain text file that it is on, as an editor numbers them. */
  fileLines: LineRange.optional(),
  marks: z.array(Mark).optional(),
  asides: z.array(Aside).optional(),
  cells: z.array(z.string()).optional(),
  /** Where each cell is on the line's page. Null for an empty one. */
  cellAreas: z.array(CellArea.nullable()).optional(),
  /** The numbers that are printed beside it in the margin, as in a pleading or a transcript. */
  printedLines: LineRange.optional(),
  /** It was read by OCR from a picture that stands among text. */
  isFromPicture: z.boolean().optional(),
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
  /** How many rows do, if more than one. */
  headerRows: z.int().optional(),
  /** The full name of each column, from all the rows of the header. */
  columns: z.array(z.string()).optional(),
  /** It carries on the table before it, whose column names it has. */
  isContinued: z.boolean().optional(),
  /** It is a remark on the document, and each of its lines says so. */
  isComment: z.boolean().optional(),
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

/** What a paper says of itself, on its first page and in its metadata. */
export const Paper = z.object({
  title: z.string().nullable(),
  authors: z.array(z.string()),
  year: z.int().nullable(),
  doi: z.string().nullable(),
})
export type Paper = z.infer<typeof Paper>

/** A filled cell of a table's body. */
export const Cell = z.object({
  line: z.int(),
  /** Its place in the line's `cells`. */
  column: z.int(),
  text: z.string(),
  rowLabel: z.string().nullable(),
  /** The label over the group of rows that it is in, such as "Current assets". */
  rowGroup: z.string().nullable(),
  header: z.string().nullable(),
  /** With its sign, as printed. The amount is `value` times `scale`. Null for words, dates and dashes. */
  value: z.number().nullable(),
  unit: z.string().nullable(),
  scale: z.number(),
  box: Box.nullable(),
})
export type Cell = z.infer<typeof Cell>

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
  /** The one cell of a cited row that the sentence rests on. */
  cell: Cell.optional(),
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
  /** `printed` is the number in a page's header or footer. */
  pages: z.array(PageRecord.extend({ printed: z.string().optional() })),
  /** How many stretches of text are not in force, for each reason, and how many comments there are. */
  asides: z.array(z.object({ state: z.union([TextState, z.literal('comment')]), count: z.int() })),
  outline: z.array(z.object({ level: z.int(), line: Line })),
  blocks: z.array(Block),
  lines: z.array(Line),
  plainText: z.string().nullable(),
})
export type DocumentView = z.infer<typeof DocumentView>
