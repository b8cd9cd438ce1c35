import { utils } from '@e965/xlsx'
import { Parser } from 'htmlparser2'
import type { ZipMember } from '../containers/zip'
import type { Look, Run } from '../flow/runs'
import { isSymbolFont, shownIn } from '../flow/symbols'
import { graphicBlocks } from '../office/drawing/graphics'
import { shapeText } from '../office/drawing/text'
import { Package } from '../office/package'
import { child, children, descendants, parseXml, settingOf, switchOf, textIn, type Xml } from '../office/xml'
import type { Looks } from './looks'

type CellFont = Look & { name?: string }

const SMALL_PART = /\.rels$|(?:^|\/)(?:workbook|styles)\.xml$|\/(?:drawings|diagrams)\/[^/]+\.xml$/i
const SHIFTS: Record<string, Look['shift']> = { superscript: 'raised', subscript: 'lowered' }
const MATTERS = /strike|vertAlign|Symbol|Wingdings|Webdings/

const fontOf = (properties: Xml | undefined): CellFont => ({
  state: switchOf(properties, 'strike') ? 'struck' : undefined,
  shift: SHIFTS[settingOf(properties, 'vertAlign') ?? ''],
  name: settingOf(properties, 'rFont') ?? settingOf(properties, 'name'),
})
const runOf = (text: string, { name, ...look }: CellFont): Run => ({ ...look, text: shownIn(name, text) })

/** The cells whose style has one of these fonts, by address. The sheet is streamed, as it may be very long. */
function styledCells(sheet: Buffer, fonts: readonly (CellFont | undefined)[]): Map<string, CellFont> {
  const found = new Map<string, CellFont>()
  const onopentag = (name: string, { r, s }: Record<string, string>) => {
    const font = /^(?:\w+:)?c$/.test(name) && fonts[Number(s ?? 0)]
    if (font && r) found.set(r, font)
  }
  new Parser({ onopentag }, { xmlMode: true, decodeEntities: false }).end(sheet.toString('latin1'))
  return found
}

export async function xlsxLooks(members: readonly ZipMember[]): Promise<Looks> {
  const files = await Package.open(members, (name) => SMALL_PART.test(name))
  const main = files.linkedAs('', 'officeDocument') ?? ''
  const paths = new Map(
    children(child(files.xml(main), 'sheets')).map(({ attrs }) => [
      attrs.name,
      files.linkedBy(main, attrs[':id']) ?? '',
    ]),
  )
  const styles = files.xml(files.linkedAs(main, 'styles'))
  const fonts = children(child(styles, 'fonts')).map(fontOf)
  const notable = children(child(styles, 'cellXfs')).map(({ attrs }) => {
    const font = fonts[Number(attrs.fontId)]
    return font?.state || isSymbolFont(font?.name) ? font : undefined
  })
  const styled = new Map<string | undefined, Map<string, CellFont>>()
  for (const [name, path] of notable.some(Boolean) ? paths : []) {
    const sheet = await files.embedded('document', path)?.read()
    if (sheet) styled.set(name, styledCells(sheet, notable))
  }

  return {
    runsOf({ sheet, row, column, shown, markup }) {
      const font = styled.get(sheet)?.get(utils.encode_cell({ r: row, c: column }))
      const pieces = markup && (font || MATTERS.test(markup)) ? children(parseXml(`<text>${markup}</text>`), 'r') : []
      if (pieces.length === 0) return font && [runOf(shown, font)]
      return pieces.map((piece) =>
        runOf(textIn(child(piece, 't')), child(piece, 'rPr') ? fontOf(child(piece, 'rPr')) : (font ?? {})),
      )
    },
    drawingsOf(sheet) {
      const path = files.linkedAs(paths.get(sheet) ?? '', 'drawing') ?? ''
      // A chart only repeats the cells. What stands in for a newer shape is left out with it.
      return descendants(files.xml(path), 'txBody', 'blip', 'relIds', 'Fallback').flatMap((element) => {
        if (element.name === 'Fallback') return []
        return element.name === 'txBody' ? shapeText(element) : graphicBlocks(element, files, path)
      })
    },
  }
}
