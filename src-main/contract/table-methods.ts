import { z } from 'zod'
import { AskMode, Question } from './answer'
import { Span } from './document'
import { FileContent, Name, Path, Scope } from './library'
import { Selected } from './note'
import { saying } from './notice'
import {
  CellAddress,
  CellDetail,
  Grid,
  MAX_COLUMNS,
  NewColumn,
  NewColumns,
  Table,
  TableSummary,
  Template,
} from './table'
import { Locale } from './translate'

const TableId = z.object({ id: z.int() })
const ColumnId = TableId.extend({ column: z.int() })
const TemplateName = z.object({ name: Name })

export const tableMethods = {
  /** A new table with no cell filled, or an unfinished one that asks the same. `questions` become columns of text. */
  'tables.open': {
    input: Scope.extend({
      questions: z.array(Question).max(MAX_COLUMNS, saying('request.columns')).default([]),
      columns: z.array(NewColumn).default([]),
      name: Name.optional(),
      mode: AskMode.default('auto'),
    }),
    output: TableSummary,
  },
  /** Answers the cells that are empty or out of date. With `withRows`, finished rows come as events, in order. */
  'tables.fill': { input: TableId.extend({ withRows: z.boolean().default(true) }), output: z.null() },
  'tables.list': { input: z.object({}), output: z.array(TableSummary) },
  'tables.get': { input: TableId, output: Table },
  'tables.grid': { input: TableId, output: Grid },
  'tables.rename': { input: TableId.extend({ name: Name }), output: z.null() },
  'tables.remove': { input: TableId, output: z.null() },
  'tables.addColumns': { input: TableId.extend({ columns: NewColumns }), output: z.null() },
  'tables.changeColumn': { input: ColumnId.extend({ to: NewColumn }), output: z.null() },
  'tables.removeColumn': { input: ColumnId, output: z.null() },
  'tables.addDocuments': { input: Scope.extend(TableId.shape), output: z.null() },
  'tables.removeDocument': { input: CellAddress.omit({ column: true }), output: z.null() },
  'tables.cell': { input: CellAddress, output: CellDetail },
  /** Lines of the cell's document that give a value of its type, for a person to choose from. */
  'tables.suggest': { input: CellAddress, output: z.array(Span) },
  /** An empty `value` says that the document has none. `revert` takes back what a person wrote and chose. */
  'tables.editCell': {
    input: CellAddress.extend({
      value: z.string().trim().max(10_000).optional(),
      source: Selected.optional(),
      isReviewed: z.boolean().optional(),
      revert: z.boolean().default(false),
    }),
    output: CellDetail,
  },
  /** Asks one cell again. With `whole`, a chat model reads all of its document. */
  'tables.askCell': { input: CellAddress.extend({ whole: z.boolean().default(false) }), output: CellDetail },
  'tables.csv': { input: TableId, output: z.string() },
  'tables.xlsx': { input: TableId.extend({ language: Locale.default('en') }), output: FileContent },
  'templates.list': { input: z.object({}), output: z.array(Template.extend({ language: Locale.nullable() })) },
  /** Takes the place of a saved template of that name. */
  'templates.save': { input: Template, output: z.null() },
  /** Reads a shared template, without saving it. */
  'templates.read': { input: Path, output: Template },
  'templates.remove': { input: TemplateName, output: z.null() },
} as const
