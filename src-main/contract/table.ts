import { z } from 'zod'
import { Answer, Question } from './answer'
import { Citation } from './document'
import { Notice, saying } from './notice'

export const MAX_COLUMNS = 50

export const ColumnType = z.enum(['text', 'yes_no', 'date', 'amount', 'duration', 'choice'])
export type ColumnType = z.infer<typeof ColumnType>

const ColumnFields = z.object({
  question: Question,
  /** Empty if the question is the title. */
  title: z.string().trim().max(100).default(''),
  type: ColumnType.default('text'),
  /** For `choice`. */
  options: z.array(z.string().trim().min(1).max(200)).max(200).default([]),
})

export const NewColumn = ColumnFields.refine(
  ({ type, options }) => type !== 'choice' || options.length > 1,
  saying('request.choices'),
)
export type NewColumn = z.infer<typeof NewColumn>

export const NewColumns = z.array(NewColumn).min(1).max(MAX_COLUMNS, saying('request.columns'))

export const Column = ColumnFields.extend({ id: z.int() })
export type Column = z.infer<typeof Column>

/** A set of questions, as it is saved and shared. */
export const Template = z.object({ name: z.string().trim().min(1).max(300), columns: NewColumns })
export type Template = z.infer<typeof Template>

export const templateFileOf = (template: Template) => `${JSON.stringify(Template.parse(template), null, 2)}\n`

/**
 * `text` is "yes" or "no", an ISO date, a choice, or words. `number` is an amount or a duration, whose `unit` is a
 * currency, a percent sign or a unit of time. `per` is the period that an amount is a rate for.
 */
export const CellValue = z.object({
  text: z.string(),
  number: z.number().optional(),
  unit: z.string().optional(),
  per: z.string().optional(),
})
export type CellValue = z.infer<typeof CellValue>

/** A cell in brief. `not_there`: a model has read all of the document, or a person says so. */
export const CellSummary = z.object({
  state: z.enum(['unasked', 'found', 'not_found', 'not_there']),
  value: CellValue.nullable(),
  /** The start of the cited text, or of the line that the value was read from. */
  clause: z.string(),
  line: z.int().optional(),
  /** Why it needs a look, such as a value that the clause does not bear out. */
  note: Notice.optional(),
})
export type CellSummary = z.infer<typeof CellSummary>

export const GridCell = CellSummary.extend({
  /** A person wrote the value or chose the lines. */
  isEdited: z.boolean(),
  isReviewed: z.boolean(),
  /** Its column or its document has changed since it was asked. */
  isOutdated: z.boolean(),
})
export type GridCell = z.infer<typeof GridCell>

/** `found` is what Pincite made of it, whatever a person has written since. `sources` are the lines behind the cell, the value's first. */
export const CellDetail = GridCell.extend({ found: CellSummary, answer: Answer.nullable(), sources: z.array(Citation) })
export type CellDetail = z.infer<typeof CellDetail>

export const CellAddress = z.object({ id: z.int(), doc: z.string().min(1), column: z.int() })
export type CellAddress = z.infer<typeof CellAddress>

export const TableSummary = z.object({
  id: z.int(),
  name: z.string(),
  questions: z.array(z.string()),
  columns: z.array(Column),
  cellsDone: z.int(),
  cellCount: z.int(),
})
export type TableSummary = z.infer<typeof TableSummary>

export const GridRow = z.object({ docId: z.string(), doc: z.string(), cells: z.array(GridCell) })
export type GridRow = z.infer<typeof GridRow>

/** A table without its answers, which is small enough to show at any size. */
export const Grid = TableSummary.extend({ rows: z.array(GridRow) })
export type Grid = z.infer<typeof Grid>

/** A cell is null until it has been answered. `values` has the same cells in brief, with what people have written. */
export const TableRow = GridRow.extend({ cells: z.array(Answer.nullable()), values: z.array(GridCell) })
export type TableRow = z.infer<typeof TableRow>

export const Table = TableSummary.extend({ rows: z.array(TableRow) })
export type Table = z.infer<typeof Table>
