import { zip } from './read'

const OFFICE = 'http://schemas.openxmlformats.org'
const relation = (type, target) =>
  `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="r1" Type="${OFFICE}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`
const part = (name, type) =>
  `<Override PartName="/xl/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`

export const textCell = (place, text) => `<c r="${place}" t="inlineStr"><is><t>${text}</t></is></c>`

/** A workbook of one sheet, from the XML of its rows and of what follows them. */
export const workbookOf = (rows, after = '') =>
  zip(
    {
      '[Content_Types].xml': `<Types xmlns="${OFFICE}/package/2006/content-types">${part('workbook', 'sheet.main')}${part('worksheets/sheet1', 'worksheet')}</Types>`,
      '_rels/.rels': relation('officeDocument', 'xl/workbook.xml'),
      'xl/workbook.xml': `<workbook xmlns="${OFFICE}/spreadsheetml/2006/main" xmlns:r="${OFFICE}/officeDocument/2006/relationships"><sheets><sheet name="Sheet" sheetId="1" r:id="r1"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': relation('worksheet', 'worksheets/sheet1.xml'),
      'xl/worksheets/sheet1.xml': `<worksheet xmlns="${OFFICE}/spreadsheetml/2006/main"><sheetData>${rows}</sheetData>${after}</worksheet>`,
    },
    { dataDescriptor: false },
  )
