import { notice } from '../../../contract/notice'
import { type DraftBlock, numberLines } from '../../text/document/document'
import { openPackage, type ZipMember } from '../containers/zip'
import { EmbeddedFiles } from '../flow/embedded'
import { heading } from '../flow/lines'
import type { Read, Reading } from '../reading'
import { readDelimited } from './delimited'
import { type Looks, NO_LOOKS } from './looks'
import { sheetBlocks } from './rows'
import { withoutWideLinks } from './wide-links'

function readSeparated(text: string): Read {
  const { rows, warnings } = readDelimited(text)
  const placed = rows.map((cells, i) => ({
    n: i + 1,
    cells: cells.flatMap((cell, from) => (cell.trim() ? { text: cell, from, to: from + 1 } : [])),
  }))
  return { ...numberLines(sheetBlocks(placed)), warnings }
}

async function looksOf(bytes: Buffer, members: readonly ZipMember[]): Promise<Looks> {
  if (members.some(({ name }) => name === 'content.xml')) return (await import('./ods-looks')).odsLooks(members)
  if (members.length > 0) return (await import('./xlsx-looks')).xlsxLooks(members)
  return (await import('./xls-looks')).xlsLooks(bytes)
}

/** `text` is null for a binary workbook. */
export async function readSheets(reading: Reading, text: string | null): Promise<Read> {
  if (text !== null && !/<(?:ss:)?Workbook\b/.test(text.slice(0, 4000))) return readSeparated(text)
  const members = await openPackage(reading)
  const { runsOf, drawingsOf, warnings = [] } = text === null ? await looksOf(reading.bytes, members) : NO_LOOKS
  const bytes = (await withoutWideLinks(members)) ?? reading.bytes
  const sheets = (await import('./workbook')).readWorkbook(bytes, runsOf)

  const embedded = new EmbeddedFiles(reading)
  const parts: DraftBlock[][] = []
  let wasRecognised = false
  for (const { name, rows, comments } of sheets) {
    const { blocks, read } = await embedded.fill([...sheetBlocks(rows), ...drawingsOf(name), ...comments])
    if (blocks.length > 0) parts.push([heading(name, 2), ...blocks].map((block) => ({ ...block, part: name })))
    wasRecognised ||= read === 'ocr'
  }
  const count = sheets.reduce((sum, sheet) => sum + sheet.uncalculated, 0)
  return {
    ...numberLines(parts.flat()),
    warnings: [
      ...warnings,
      ...(count > 0 ? [notice('sheet.uncalculated', { count })] : []),
      ...(wasRecognised ? [notice('office.picturesByOcr')] : []),
      ...embedded.warnings,
    ],
    picturesWaiting: embedded.isWaiting,
  }
}
