import type { ZipMember } from '../containers/zip'
import type { FlowBlock } from '../flow/flow'
import { textBlocks } from '../flow/lines'
import type { Run } from '../flow/runs'
import { odfRuns } from '../office/odf/runs'
import { OdfStyles } from '../office/odf/styles'
import { Package } from '../office/package'
import { child, children, descendants, type Xml } from '../office/xml'
import { type Looks, NO_LOOKS } from './looks'

/** Without one of these, a second pass over a long sheet would find nothing. */
const MATTERS = /text-line-through-(?:style|type)="(?!none)|text-position="(?!0%)|<draw:(?:text-box|custom-shape)/
const MAX_REPEATS = 1000

const repeatsOf = ({ attrs }: Xml, kind: 'rows' | 'columns') =>
  Math.max(1, Number(attrs[`number-${kind}-repeated`]) || 1)

export async function odsLooks(members: readonly ZipMember[]): Promise<Looks> {
  const files = await Package.open(members, (name) => name === 'content.xml' || name === 'styles.xml')
  if (!['content.xml', 'styles.xml'].some((part) => MATTERS.test(files.text(part) ?? ''))) return NO_LOOKS
  const content = files.required('content.xml')
  const styles = new OdfStyles([files.xml('styles.xml'), content])
  const cells = new Map<string, Run[]>()
  const drawings = new Map<string | undefined, FlowBlock[]>()
  const runsIn = (paragraph: Xml, style?: string) =>
    odfRuns(paragraph, styles.font('table-cell', style), styles, () => undefined)

  for (const sheet of children(child(content, 'body', 'spreadsheet'), 'table')) {
    const shapes = descendants(sheet, 'text-box', 'custom-shape').flatMap((shape) => descendants(shape, 'p'))
    drawings.set(
      sheet.attrs.name,
      shapes.flatMap((paragraph) => textBlocks({ kind: 'paragraph' }, runsIn(paragraph))),
    )
    const columnStyles = descendants(sheet, 'table-column').flatMap((column) =>
      Array.from(
        { length: Math.min(repeatsOf(column, 'columns'), MAX_REPEATS) },
        () => column.attrs['default-cell-style-name'],
      ),
    )
    let r = 0
    for (const row of descendants(sheet, 'table-row')) {
      let c = 0
      for (const cell of children(row)) {
        const style = cell.attrs['style-name'] ?? columnStyles[c]
        const runs = children(cell, 'p').flatMap((paragraph) => [...runsIn(paragraph, style), { text: '\n' }])
        // SheetJS runs the text of a shape into the cell that it is anchored in.
        const holdsShape = children(cell).some(({ name }) => name !== 'p' && name !== 'annotation')
        if (holdsShape || runs.some(({ state, shift }: Run) => state || shift))
          for (let i = 0; i < Math.min(repeatsOf(cell, 'columns'), MAX_REPEATS); i++)
            cells.set(`${sheet.attrs.name} ${r} ${c + i}`, runs)
        c += repeatsOf(cell, 'columns')
      }
      r += repeatsOf(row, 'rows')
    }
  }
  return {
    runsOf: ({ sheet, row, column }) => cells.get(`${sheet} ${row} ${column}`),
    drawingsOf: (sheet) => drawings.get(sheet) ?? [],
  }
}
