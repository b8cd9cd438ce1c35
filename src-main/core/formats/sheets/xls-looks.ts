import { CFB } from '@e965/xlsx'
import { notice } from '../../../contract/notice'
import { type Looks, NO_LOOKS } from './looks'

/** From Microsoft's specification, [MS-XLS]. */
const RECORD = { font: 0x31, object: 0x5d, password: 0x2f }
const STRUCK = 0x08
const RAISED = 1
const TEXT_BOX = 6

/** The looks of an XLS file are not read, so a warning says if it has any that matter. */
export function xlsLooks(bytes: Buffer): Looks {
  let stream: Buffer
  try {
    stream = Buffer.from(CFB.find(CFB.read(bytes, { type: 'buffer' }), '/Workbook')?.content ?? [])
  } catch {
    // SheetJS will say what is wrong with it.
    return NO_LOOKS
  }
  for (let at = 0; at + 4 <= stream.length; at += 4 + stream.readUInt16LE(at + 2)) {
    const kind = stream.readUInt16LE(at)
    const data = stream.subarray(at + 4, at + 4 + stream.readUInt16LE(at + 2))
    if (kind === RECORD.password) break
    const isNotable =
      kind === RECORD.font
        ? (data[2] ?? 0) & STRUCK || data[8] === RAISED
        : kind === RECORD.object && data[4] === TEXT_BOX
    if (isNotable) return { ...NO_LOOKS, warnings: [notice('sheet.oldFormat')] }
  }
  return NO_LOOKS
}
