import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { CellValue, Column } from '../../../contract/table'
import { squeeze } from '../../text/language/fold'
import { candidatesIn } from './candidates'

const REPLIES = { yes: /^(?:y|yes|true|是)$/i, no: /^(?:n|no|false|否)$/i }

function understood(typed: string, column: Column): CellValue | undefined {
  const { type, options } = column
  if (type === 'text') return { text: typed }
  if (type === 'amount' && /^\d{4}$/.test(typed))
    return { text: Number(typed).toLocaleString('en'), number: Number(typed) }
  if (type === 'date' && /^\d{4}-(?:0[1-9]|1[0-2])$/.test(typed)) return { text: typed }
  const text =
    type === 'yes_no'
      ? (['yes', 'no'] as const).find((reply) => REPLIES[reply].test(typed))
      : options.find((option) => squeeze(option) === squeeze(typed))
  if (type === 'yes_no' || type === 'choice') return text === undefined ? undefined : { text }
  // A number that opens a text would be taken for a clause's.
  const [only, ...others] = candidatesIn(` ${typed}`, { type, options })
  if (only?.isAmbiguous) throw new PinciteError('usage', notice('cell.typeIsoDate', { date: typed }))
  return others.length === 0 ? only?.value : undefined
}

/** Words that are no value of the column's type, such as "Perpetual" for a duration, stay words. */
export function valueOfTyped(typed: string, column: Column): CellValue | null {
  return typed === '' ? null : (understood(typed, column) ?? { text: typed })
}
