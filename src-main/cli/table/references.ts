import { existsSync } from 'node:fs'
import { InvalidArgumentError } from 'commander'
import { titleOf } from '../../contract/cell-wording'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { type Column, ColumnType, type NewColumn, type TableSummary, type Template } from '../../contract/table'
import type { Session } from '../session'

// How tables, columns and templates are named on the command line.

export const COLUMN_HELP = `TYPE:QUESTION, where TYPE is ${ColumnType.options.join(', ')}, and a choice is choice(A|B)`

const isSame = (a: string, b: string) => a.toLowerCase() === b.toLowerCase()

export function parseColumn(text: string): NewColumn {
  const [, name, options, question] = /^(\w+)(?:\((.*?)\))?:(.*)$/s.exec(text) ?? []
  const type = ColumnType.safeParse(name).data
  if (!type || !question) throw new InvalidArgumentError(`It must be ${COLUMN_HELP}.`)
  return { question, title: '', type, options: options?.split('|') ?? [] }
}

/** By its id, or the latest of its name. */
export async function tableCalled({ call }: Session, name: string): Promise<TableSummary> {
  const tables = await call('tables.list', {})
  const table = tables.find(({ id }) => String(id) === name) ?? tables.find((one) => isSame(one.name, name))
  if (table) return table
  throw new PinciteError('not_found', notice('review.noTable', { name }))
}

/** By its title, its question, or its place from 1. */
export function columnCalled({ columns }: TableSummary, name: string): Column {
  const column =
    columns.find((one) => isSame(titleOf(one), name) || isSame(one.question, name)) ?? columns[Number(name) - 1]
  if (column) return column
  throw new PinciteError('not_found', notice('review.noColumn'))
}

/** By its name, or from a file. */
export async function templateCalled({ call }: Session, name: string): Promise<Template> {
  const known = (await call('templates.list', {})).find((template) => isSame(template.name, name))
  if (known) return { name: known.name, columns: known.columns }
  if (existsSync(name)) return call('templates.read', { path: name })
  throw new PinciteError('not_found', notice('review.unknownTemplate', { name }))
}
