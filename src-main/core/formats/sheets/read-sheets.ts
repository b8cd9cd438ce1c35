import { notice } from '../../../contract/notice'
import { numberLines } from '../../text/document/document'
import { openPackage } from '../containers/zip'
import { heading } from '../draft-lines'
import type { Read, Reading } from '../reading'
import { readDelimited } from './delimited'
import { sheetBlocks } from './rows'
import { withoutWideLinks } from './wide-links'

/** `text` is null for a binary workbook. */
export async function readSheets(reading: Reading, text: string | null): Promise<Read> {
  if (text !== null && !/<(?:ss:)?Workbook\b/.test(text.slice(0, 4000))) {
    const { rows, warnings } = readDelimited(text)
    return {
      ...numberLines(
        sheetBlocks(
          rows.map((cells, i) => ({ n: i + 1, cells })),
          undefined,
        ),
      ),
      warnings,
    }
  }
  const bytes = (await withoutWideLinks(await openPackage(reading))) ?? reading.bytes
  const sheets = (await import('./workbook')).readWorkbook(bytes)
  const blocks = sheets.flatMap(({ name, rows }) => {
    const own = sheetBlocks(rows, name)
    return own.length > 0 ? [{ ...heading(name, 2), part: name }, ...own] : []
  })
  const uncalculated = sheets.reduce((sum, sheet) => sum + sheet.uncalculated, 0)
  const warning = notice('sheet.uncalculated', { count: uncalculated })
  return { ...numberLines(blocks), warnings: uncalculated > 0 ? [warning] : [] }
}
