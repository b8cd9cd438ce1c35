import type { FlowBlock } from '../../flow/flow'
import { paragraph } from '../../flow/lines'
import { simpleTable } from '../../flow/table'
import { child, children, descendants, textIn, type Xml } from '../xml'

const DAY_ZERO = Date.UTC(1899, 11, 30)

const textOf = (element: Xml | undefined) => children(element, 'p').map(textIn).join(' ')
const asPercent = (text: string) => `${Number((100 * Number(text)).toPrecision(12))}%`
const asDate = (text: string) => new Date(DAY_ZERO + Number(text) * 86_400_000).toJSON()?.slice(0, 10) ?? text

/** A chart as its title and its table of values, which are shares or dates if its series or its axis say so. */
export function odfChart(object: Xml | undefined): FlowBlock[] {
  const chart = child(object, 'body', 'chart', 'chart')
  const styles = new Map(children(child(object, 'automatic-styles')).map((style) => [style.attrs.name, style]))
  const formatOf = (owner: Xml | undefined) =>
    styles.get(styles.get(owner?.attrs['style-name'])?.attrs['data-style-name'] ?? '')?.name
  const plot = child(chart, 'plot-area')
  const hasDates = formatOf(children(plot, 'axis').find(({ attrs }) => attrs.dimension === 'x')) === 'date-style'
  const series = children(plot, 'series')
  const areShares = series.length > 0 && series.every((one) => formatOf(one) === 'percentage-style')

  const rows = descendants(child(chart, 'table'), 'table-row').map((row) =>
    children(row, 'table-cell').map((cell, column) => {
      const text = textOf(cell)
      if (cell.attrs['value-type'] !== 'float') return text
      if (Number.isNaN(Number(text))) return ''
      if (column === 0) return hasDates ? asDate(text) : text
      return areShares ? asPercent(text) : text
    }),
  )
  return [paragraph(textOf(child(chart, 'title'))), ...simpleTable(rows)]
}
