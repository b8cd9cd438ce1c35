import type { Block, Cell, Line } from '../../../contract/document'
import { type Content, linesOf } from '../document/document'
import { tableContext } from '../document/table-context'
import { cellKind, decimalMarkOf, numberOf, writtenFigure } from './figure'
import { currencyIn, measureIn, measureUnder, scaleIn } from './measures'

const CLOSES_GROUP = /^total\b|[合总總小]计$/i

const NOTE_WITH_EXCEPTIONS = /\([^()]*\bexcept\b[^()]*\)/i

const figureIn = (text: string) => (['figure', 'words'].includes(cellKind(text)) ? writtenFigure(text) : null)

/** Where "1.234" could be either, the table's other figures say which mark is the decimal one. */
function usualMarkOf(rows: readonly Line[]): '.' | ',' {
  const marks = rows.flatMap(({ cells = [] }) => cells.map((text) => decimalMarkOf(writtenFigure(text)?.digits ?? '')))
  const count = (mark: string) => marks.filter((one) => one === mark).length
  return count(',') > count('.') ? ',' : '.'
}

function boxOf({ page, cellAreas }: Line, column: number): Cell['box'] {
  const area = cellAreas?.[column]
  return area && page !== null ? { page, x: area[0], y: area[1], width: area[2], height: area[3] } : null
}

/**
 * The cells of consecutive rows of a table. `context` is the text of its caption and header, nearest last. A label
 * alone in its row names the group of rows under it, as far as their total.
 */
export function cellsOf(table: Block, rows: readonly Line[], context: readonly string[]): Cell[] {
  const bodyStart = table.first + (table.hasHeader ? (table.headerRows ?? 1) : 0)
  const body = rows.filter(({ n }) => n >= bodyStart)
  const usualMark = usualMarkOf(body)
  const stated = context.findLast((text) => scaleIn(text)) ?? context.findLast((text) => /^[(（单]/.test(text)) ?? ''
  // Accounts print the currency in the first row and in totals only.
  const currencies: (string | null)[] = []
  let group: string | null = null

  return body.flatMap((line) => {
    const texts = line.cells ?? []
    const labelAt = texts.findIndex(Boolean)
    const label = texts[labelAt] ?? ''
    const isAlone = texts.length > 1 && texts.filter(Boolean).length === 1
    const hasLabel = labelAt === 0 || (cellKind(label) === 'words' && !isAlone)
    const rowLabel = hasLabel ? label : null
    const rowGroup = group
    if (isAlone && labelAt === 0) group = label.replace(/[:：]$/, '')
    else if (CLOSES_GROUP.test(label)) group = null

    return texts.flatMap((text, column): Cell[] => {
      if (!text || (hasLabel && column === labelAt)) return []
      const header = table.columns?.[column] || null
      const figure = figureIn(text)
      const value = figure && numberOf(figure, usualMark)
      const cell = { line: line.n, column, text, rowLabel, rowGroup, header, value, box: boxOf(line, column) }
      if (!figure || value === null) return [{ ...cell, unit: null, scale: 1 }]

      const currency = figure.unit && currencyIn(figure.unit)
      if (currency) currencies[column] = currency
      if (figure.unit && !currency) return [{ ...cell, unit: figure.unit, scale: figure.scale ?? 1 }]
      // The note on units can stand over the columns, with exceptions that hold for some rows only.
      const note = NOTE_WITH_EXCEPTIONS.exec(`${header} ${rowGroup}`)?.[0]
      const own = [rowLabel, rowGroup, header].map((name) => name?.replace(NOTE_WITH_EXCEPTIONS, '') ?? '')
      const named = own.map(measureIn)
      const measures = [figure, ...named.filter(({ unit }) => !(currency && unit === '%'))]
      const general = measureUnder(note ?? stated, own, value, currencies[column] ?? null)
      const unit = measures.find((measure) => measure.unit)?.unit ?? general.unit
      const scale = measures.find((measure) => measure.scale)?.scale
      return [{ ...cell, unit, scale: scale ?? (unit && !currencyIn(unit) ? 1 : (general.scale ?? 1)) }]
    })
  })
}

/** Every cell of a document's tables. */
export const allCellsOf = (content: Content): Cell[] =>
  content.blocks.flatMap((block, index) => {
    if (block.kind !== 'table') return []
    const context = tableContext(content, index).map(({ text }) => text)
    return cellsOf(block, linesOf(content, block), context)
  })
