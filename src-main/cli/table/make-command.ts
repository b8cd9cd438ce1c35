import { type Command, Option } from 'commander'
import type { AskMode } from '../../contract/answer'
import type { EnglishEvent } from '../../contract/english-call'
import type { NewColumn, TableSummary } from '../../contract/table'
import { count } from '../../contract/wording'
import { hinting, MODEL_FAILURES } from '../hints'
import { refuseExisting, writeNew } from '../new-file'
import { modeOption, type ScopeOptions, scopeOf, withScope } from '../options'
import { showProgress } from '../progress'
import type { Session } from '../session'
import { COLUMN_HELP, parseColumn, templateCalled } from './references'
import { rowView } from './views'

export type ColumnOptions = { column?: NewColumn[]; template?: string }
type Options = ScopeOptions & ColumnOptions & { name?: string; csv?: boolean; xlsx?: string; mode: AskMode }

export const withColumns = (command: Command) =>
  command
    .option('--column <column>', `a typed column (repeatable): ${COLUMN_HELP}`, (text, earlier: NewColumn[] = []) => [
      ...earlier,
      parseColumn(text),
    ])
    .option('--template <name>', 'the columns of this template, or of this template file')

export async function columnsIn(session: Session, { column = [], template }: ColumnOptions): Promise<NewColumn[]> {
  return [...(template === undefined ? [] : (await templateCalled(session, template)).columns), ...column]
}

export async function fill(
  { call, terminal }: Session,
  { id, columns }: TableSummary,
  printsRows = true,
): Promise<void> {
  const progress = showProgress(terminal)
  const notices = new Set<string>()
  const onEvent = (event: EnglishEvent) => {
    if (event.type !== 'row') return progress(event)
    for (const cell of event.row.cells)
      for (const said of [...(cell?.notices ?? []), ...(cell?.coverage?.leftOut ?? [])]) notices.add(said)
    if (printsRows) terminal.result(event.row, (row) => rowView(row, columns))
  }
  await call('tables.fill', { id }, { onEvent }).catch(
    hinting(MODEL_FAILURES, '\nThe cells that were answered are saved. Run it again to go on.'),
  )
  for (const said of notices) terminal.warn(said)
}

async function makeTable(session: Session, questions: string[], options: Options): Promise<void> {
  const { call, terminal } = session
  const { name, mode, csv, xlsx } = options
  refuseExisting(xlsx)
  const table = await call('tables.open', {
    ...scopeOf(options),
    questions,
    columns: await columnsIn(session, options),
    name,
    mode,
  })
  if (table.cellsDone > 0)
    terminal.warn(`Going on from an earlier run, which answered ${count(table.cellsDone, 'cell')}.`)
  await fill(session, table, !csv)
  if (csv) terminal.verbatim(await call('tables.csv', { id: table.id }))
  if (xlsx !== undefined) await writeNew(xlsx, await call('tables.xlsx', { id: table.id }))
}

export function addTableCommand(root: Command, session: Session): void {
  withColumns(withScope(root.command('table')))
    .description('ask every document the same questions; run it again to go on after a stop')
    .argument('[question...]', 'each in its own quotes')
    .option('--name <name>', 'what the table is called')
    .addOption(new Option('--csv', 'print CSV, with source and page columns').conflicts('json'))
    .option('--xlsx <file>', 'also write this new workbook')
    .addOption(modeOption())
    .action((questions, options) => makeTable(session, questions, options))
}
