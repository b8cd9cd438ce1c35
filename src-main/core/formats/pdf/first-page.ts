import type { PDFDocumentProxy } from 'pdfjs-dist'
import type { Paper } from '../../../contract/document'
import { type PrintedRow, type Properties, paperOf } from '../../text/document/paper'

/** In ems. Names that stand side by side often have nothing but a gap between them. */
const WIDE_GAP = 0.6
const WORD_GAP = 0.15

function spacingFor(gap: number): string {
  if (gap > WIDE_GAP) return '\t'
  return gap > WORD_GAP ? ' ' : ''
}

/** The rows in the order in which they were typeset, which keeps names together better than a layout does. */
async function rowsOf(pdf: PDFDocumentProxy): Promise<PrintedRow[]> {
  const { items } = await (await pdf.getPage(1)).getTextContent()
  const rows: (PrintedRow & { baseline: number; right: number })[] = []
  for (const item of items) {
    if (!('str' in item) || !item.str.trim()) continue
    const [, turn = 0, , , x = 0, y = 0] = item.transform as number[]
    const size = turn === 0 ? Math.round(item.height * 2) / 2 : 0
    const row = rows.at(-1)
    if (!row || Math.abs(y - row.baseline) > 0.7 * Math.max(size, row.size)) {
      rows.push({ text: item.str, size, font: item.fontName, baseline: y, right: x + item.width })
      continue
    }
    const gap = (x - row.right) / (row.size || 1)
    const isRaised = size < row.size && y > row.baseline + 1
    row.text += isRaised ? '\t' : spacingFor(gap) + item.str
    // The large letters of small capitals give a row its size.
    if (!isRaised && row.size > 0) row.size = Math.max(row.size, size)
    row.right = x + item.width
  }
  return rows
}

async function propertiesOf(pdf: PDFDocumentProxy): Promise<Properties> {
  const { info, metadata } = await pdf.getMetadata()
  const { Title, Author, Subject } = info as Record<string, unknown>
  const stated = (value: unknown) => (typeof value === 'string' ? value : undefined)
  const other = [metadata?.get('prism:doi'), metadata?.get('dc:identifier'), Subject]
  return { title: stated(Title), author: stated(Author), other: other.map(stated).join('; ') }
}

export const readPaper = async (pdf: PDFDocumentProxy): Promise<Paper> =>
  paperOf(await rowsOf(pdf), await propertiesOf(pdf))
