import type { Command } from 'commander'
import type { NewColumn } from '../../contract/table'
import { formatFor, writeNew } from '../new-file'
import { lineRange, type ScopeOptions, scopeOf, withScope } from '../options'
import type { Session } from '../session'
import { type ColumnOptions, columnsIn, fill, withColumns } from './make-command'
import { COLUMN_HELP, columnCalled, parseColumn, tableCalled } from './references'
import { cellView, rowView, tablesView } from './views'

type CellOptions = {
  value?: string
  lines?: [number, number]
  text?: string
  reviewed?: boolean
  revert?: boolean
  ask?: boolean
  whole?: boolean
}
type RemoveOptions = { doc?: string; column?: string }

async function add(session: Session, name: string, options: ScopeOptions & ColumnOptions): Promise<void> {
  const { id } = await tableCalled(session, name)
  const columns = await columnsIn(session, options)
  if (options.doc || options.collection) await session.call('tables.addDocuments', { id, ...scopeOf(options) })
  if (columns.length > 0) await session.call('tables.addColumns', { id, columns })
  await fill(session, await tableCalled(session, String(id)))
}

async function cell(
  session: Session,
  [name = '', doc = '', columnName = '']: string[],
  options: CellOptions,
): Promise<void> {
  const { value, lines, text, reviewed: isReviewed, revert, ask, whole } = options
  const table = await tableCalled(session, name)
  const column = columnCalled(table, columnName)
  const address = { id: table.id, doc, column: column.id }
  if (ask || whole) await session.call('tables.askCell', { ...address, whole })
  const source = lines || text ? { doc, lines, text } : undefined
  const detail = await session.call('tables.editCell', { ...address, value, source, isReviewed, revert })
  session.terminal.result(detail, (shown) => cellView(shown, column))
}

async function remove(session: Session, name: string, { doc, column }: RemoveOptions): Promise<void> {
  const table = await tableCalled(session, name)
  const { id } = table
  if (column !== undefined) await session.call('tables.removeColumn', { id, column: columnCalled(table, column).id })
  if (doc !== undefined) await session.call('tables.removeDocument', { id, doc })
  if (column === undefined && doc === undefined) await session.call('tables.remove', { id })
}

export function addSavedTableCommands(root: Command, session: Session): void {
  const { call, terminal } = session
  const tables = root.command('tables').description('work on saved review tables')
  const command = (name: string, description: string) =>
    tables.command(name).description(description).argument('<table>', 'its id or its name')

  tables
    .command('list')
    .description('show the saved tables')
    .action(async () => terminal.results(await call('tables.list', {}), tablesView))
  command('show', 'print a table').action(async (name: string) => {
    const { rows, columns } = await call('tables.get', await tableCalled(session, name))
    for (const row of rows) terminal.result(row, (shown) => rowView(shown, columns))
  })
  command('fill', 'ask the cells that are empty or out of date').action(async (name: string) =>
    fill(session, await tableCalled(session, name)),
  )
  withColumns(withScope(command('add', 'add columns or documents, and fill the new cells'))).action((name, options) =>
    add(session, name, options),
  )
  command('cell', 'show a cell, correct it, or ask it again')
    .argument('<doc>')
    .argument('<column>', 'its title, or its place from 1')
    .option('--value <value>', 'your own value; empty if the document has none')
    .option('--lines <first-last>', 'point it at these lines', lineRange)
    .option('--text <words>', 'point it at the lines with these words')
    .option('--reviewed', 'mark it as reviewed')
    .option('--no-reviewed', 'take that mark off')
    .option('--revert', 'go back to what was found')
    .option('--ask', 'ask it again')
    .option('--whole', 'ask it again, and have a chat model read all of the document')
    .action((name, doc, column, options) => cell(session, [name, doc, column], options))
  command('column', 'change a column; "fill" then brings its cells up to date')
    .argument('<column>', 'its title, or its place from 1')
    .option('--to <column>', COLUMN_HELP, parseColumn)
    .option('--title <title>', 'a short title')
    .action(async (name: string, columnName: string, { to, title }: { to?: NewColumn; title?: string }) => {
      const table = await tableCalled(session, name)
      const column = columnCalled(table, columnName)
      await call('tables.changeColumn', {
        id: table.id,
        column: column.id,
        to: { ...(to ?? column), title: title ?? column.title },
      })
    })
  command('rename', 'give a table another name')
    .argument('<name>')
    .action(async (table: string, name: string) => {
      await call('tables.rename', { id: (await tableCalled(session, table)).id, name })
    })
  command('export', 'write a table to a new .xlsx or .csv file')
    .argument('<file>')
    .action(async (name: string, path: string) => {
      const method = formatFor(path, { '.xlsx': 'tables.xlsx', '.csv': 'tables.csv' } as const)
      await writeNew(path, await call(method, await tableCalled(session, name)))
    })
  command('remove', 'delete a table, or one of its rows or columns')
    .option('--doc <doc>', 'only this row')
    .option('--column <column>', 'only this column')
    .action((name, options) => remove(session, name, options))
}
