import { cellInWords, standingOf, titleOf } from '../../contract/cell-wording'
import type { CellDetail, Column, GridCell, TableRow, TableSummary, Template } from '../../contract/table'
import type { InEnglish } from '../../contract/words'
import { oneLine } from '../inert'
import { paint } from '../terminal'
import { citedText, columns, placeOf, quoted } from '../views'

function valueView(cell: InEnglish<GridCell>, { type }: Column): string {
  const remarks = [...standingOf(cell, 'en'), ...(cell.note ? [cell.note] : [])]
  const value = paint('bold', oneLine(cellInWords(type, cell, 'en') || cell.clause))
  return remarks.length > 0 ? `${value} ${paint('yellow', `(${remarks.join('. ')})`)}` : value
}

function answerView(answer: InEnglish<TableRow>['cells'][number]): string {
  if (!answer) return paint('dim', 'Not asked yet')
  if (answer.status === 'not_found')
    return paint('yellow', answer.absence === 'whole' ? 'Not found in the whole text' : 'Not found')
  const places = answer.citations.map(
    (citation) => `${paint('cyan', `[${citation.n}]`)} ${paint('dim', placeOf(citation))}`,
  )
  return [citedText(answer), ...places].join('\n')
}

export function rowView({ doc, cells, values }: InEnglish<TableRow>, all: readonly Column[]): string {
  const shown = all.map((column, i) => {
    const cell = values[i]
    const hasValue =
      cell &&
      (cell.isEdited || cell.isReviewed || cell.isOutdated || (column.type !== 'text' && cell.state === 'found'))
    const text = [hasValue && valueView(cell, column), !cell?.isEdited && answerView(cells[i] ?? null)]
      .filter(Boolean)
      .join('\n')
    return `  ${paint('dim', oneLine(titleOf(column)))}\n${text.replace(/^/gm, '    ')}`
  })
  return `${paint('bold', oneLine(doc))}\n${shown.join('\n')}\n`
}

export const cellView = (cell: InEnglish<CellDetail>, column: Column) =>
  [valueView(cell, column), ...cell.sources.map((source) => quoted(`[${source.n}]`, source))].join('\n')

export function tablesView(tables: readonly TableSummary[]): string {
  const rows = tables.map(({ id, name, questions, cellsDone, cellCount }) => [
    String(id),
    name,
    String(questions.length),
    `${cellsDone} of ${cellCount}`,
  ])
  return rows.length > 0 ? columns([['ID', 'NAME', 'COLUMNS', 'ASKED'], ...rows]) : 'No tables yet.'
}

export const templatesView = (templates: readonly Template[]) =>
  columns([
    ['NAME', 'COLUMNS'],
    ...templates.map((template) => [template.name, template.columns.map(titleOf).join(', ')]),
  ])
