import { type FlowBlock, placeOf } from '../../flow/flow'
import { tableBlocks } from '../../flow/table'
import type { Package } from '../package'
import { child, children, descendants, type Xml } from '../xml'
import { chartBlocks } from './chart'
import { shapeText } from './text'

/** The elements that `graphicBlocks` reads. */
export const GRAPHICS = ['blip', 'imagedata', 'chart', 'relIds', 'tbl', 'OLEObject', 'oleObj']

const isOn = (value: string | undefined) => value === '1' || value === 'true'

function slideTable(table: Xml): FlowBlock[] {
  return tableBlocks(
    children(table, 'tr').map((row) => ({
      cells: children(row, 'tc')
        .filter(({ attrs }) => !isOn(attrs.hMerge) && !isOn(attrs.vMerge))
        .map((cell) => ({
          blocks: shapeText(child(cell, 'txBody')),
          across: Number(cell.attrs.gridSpan),
          down: Number(cell.attrs.rowSpan),
        })),
    })),
  )
}

/** A picture, a chart, a diagram, a table or an embedded file, in the part at `path`. */
export function graphicBlocks(element: Xml, files: Package, path: string): FlowBlock[] {
  const { name, attrs } = element
  const target = files.linkedBy(path, attrs.embed ?? attrs.dm ?? attrs[':id'])
  if (name === 'tbl') return slideTable(element)
  if (name === 'chart') return chartBlocks(files.xml(target))
  if (name === 'relIds') {
    const points = descendants(files.xml(target), 'pt').map((point) => child(point, 't'))
    return points.flatMap((text) => shapeText(text, { role: { kind: 'item', level: 1, marker: '-' } }))
  }
  const embedded = files.embedded(name === 'blip' || name === 'imagedata' ? 'picture' : 'document', target)
  return embedded ? [placeOf(embedded)] : []
}
