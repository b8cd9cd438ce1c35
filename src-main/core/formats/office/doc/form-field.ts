import { tickBox } from '../../flow/symbols'
import { textAt } from './file'

const TYPE = { tickBox: 1, list: 2 }
const NO_CHOICE = 25
/** Its format, two texts of help and two macros. */
const TEXTS_BEFORE_LIST = 5

/** What the tick box or drop-down list whose settings are at `start` of the data stream shows. */
export function formChoice(data: Buffer, start: number): string | undefined {
  const at = start + data.readUInt16LE(start + 4)
  const bits = data.readUInt16LE(at + 4)
  const type = bits & 3
  const result = (bits >> 2) & 31
  if (type !== TYPE.tickBox && type !== TYPE.list) return undefined
  let next = textAt(data, at + 10).end + 2
  const chosen = result === NO_CHOICE ? data.readUInt16LE(next) : result
  if (type === TYPE.tickBox) return tickBox(chosen === 1)

  next += 2
  for (let i = 0; i < TEXTS_BEFORE_LIST; i++) next = textAt(data, next).end + 2
  if (chosen >= data.readUInt16LE(next + 2)) return undefined
  next += 6
  for (let i = 0; i < chosen; i++) next = textAt(data, next).end
  return textAt(data, next).text
}
