import type { FlowBlock } from '../../flow/flow'
import { paragraph } from '../../flow/lines'
import { simpleTable } from '../../flow/table'
import { formatNumber } from '../../sheets/number-format'
import { child, children, descendants, switchOf, textIn, type Xml } from '../xml'

const MAX_POINTS = 100_000

const titleOf = (owner: Xml | undefined) => descendants(child(owner, 'title'), 't', 'v').map(textIn).join('')

/** A label's or an axis's own format, where it does not follow the data's. */
function ownFormat(owner: Xml | undefined): string | undefined {
  const { formatCode, sourceLinked } = child(owner, 'numFmt')?.attrs ?? {}
  return sourceLinked === '1' || formatCode === 'General' ? undefined : formatCode
}

/** The values that the chart last showed, by their place. Categories of several levels are named outermost first. */
function pointsOf(data: Xml | undefined, date1904: boolean, format?: string): string[] {
  const [cache] = descendants(data, 'numCache', 'numLit', 'strCache', 'strLit', 'multiLvlStrCache')
  const levels = children(cache, 'lvl')
  const isNumeric = cache?.name.startsWith('num')
  const rows = (levels.length > 0 ? levels : [cache]).map((level) => {
    const points: string[] = []
    for (const point of children(level, 'pt')) {
      const { attrs } = point
      const text = textIn(child(point, 'v'))
      const code = format ?? attrs.formatCode ?? textIn(child(cache, 'formatCode'))
      const shown = isNumeric && text ? formatNumber(Number(text), code || undefined, date1904) : null
      if (Number(attrs.idx) < MAX_POINTS) points[Number(attrs.idx)] = (shown ?? text).trim()
    }
    return points
  })
  const [innermost = [], ...outer] = rows
  const groupsAt = (i: number) => outer.map((row) => row.slice(0, i + 1).findLast(Boolean)).reverse()
  return Array.from(innermost, (text, i) => [...groupsAt(i), text].filter(Boolean).join(' '))
}

/** A chart as its title and a table of its values, written as the chart writes them. */
export function chartBlocks(space: Xml | undefined): FlowBlock[] {
  const date1904 = switchOf(space, 'date1904') ?? false
  const plot = child(space, 'chart', 'plotArea')
  const valueAxes = children(plot, 'valAx')
  const categoryAxis = child(plot, 'dateAx') ?? child(plot, 'catAx')
  const series = children(plot).flatMap((group) => {
    // The axis of a chart that stacks to 100% is in shares, and its values are not.
    const isStackedToWhole = child(group, 'grouping')?.attrs.val === 'percentStacked'
    const axisFormat = valueAxes.length === 1 && !isStackedToWhole ? ownFormat(valueAxes[0]) : undefined
    return children(group, 'ser').map((one) => {
      const labels = child(one, 'dLbls') ?? child(group, 'dLbls')
      const data = child(one, 'val') ?? child(one, 'yVal')
      const isPlain = /^(?:general)?$/i.test(textIn(descendants(data, 'formatCode')[0]))
      const fromAxis = isPlain && axisFormat?.includes('%') ? axisFormat.replace(/^0%$/, '0.##%') : undefined
      const format = switchOf(labels, 'showPercent') ? undefined : (ownFormat(labels) ?? fromAxis)
      return {
        name: descendants(child(one, 'tx'), 'v').map(textIn).join(' '),
        categories: pointsOf(child(one, 'cat') ?? child(one, 'xVal'), date1904, ownFormat(categoryAxis)),
        values: pointsOf(data, date1904, format).map((value) => value.replace(/\.%$/, '%')),
      }
    })
  })
  const tables = [...Map.groupBy(series, ({ categories }) => categories.join('\n')).values()].flatMap((group) => {
    const length = Math.max(...group.map(({ values }) => values.length))
    return simpleTable([
      [titleOf(categoryAxis), ...group.map(({ name }) => name || 'Value')],
      ...Array.from({ length }, (_, i) => [
        group[0]?.categories[i] ?? `${i + 1}`,
        ...group.map(({ values }) => values[i] ?? ''),
      ]),
    ])
  })
  const titles = [child(space, 'chart'), ...valueAxes].map(titleOf).filter(Boolean)
  return [...titles.map((title) => paragraph(title)), ...tables]
}
