import { z } from 'zod'
import { Answer } from './answer'

export const TableSummary = z.object({
  id: z.int(),
  questions: z.array(z.string()),
  cellsDone: z.int(),
  cellCount: z.int(),
})
export type TableSummary = z.infer<typeof TableSummary>

/** A cell is null until it has been answered. */
export const TableRow = z.object({ docId: z.string(), doc: z.string(), cells: z.array(Answer.nullable()) })
export type TableRow = z.infer<typeof TableRow>

export const Table = TableSummary.extend({ rows: z.array(TableRow) })
export type Table = z.infer<typeof Table>
