import type { CellValue, Column, ColumnType, GridCell } from './table'
import { type Locale, translate } from './translate'

// How a cell of a review table is said and ordered, in every front and export.

const DAYS: Record<string, number> = {
  hour: 1 / 24,
  day: 1,
  'business day': 7 / 5,
  week: 7,
  month: 365 / 12,
  year: 365,
}
const EMPTY_STATES = {
  unasked: 'Not asked yet',
  found: 'See the clause',
  not_found: 'Not found',
  not_there: 'Not there',
}

export const COLUMN_TYPES: Record<ColumnType, string> = {
  text: 'Text',
  yes_no: 'Yes or no',
  date: 'Date',
  amount: 'Amount',
  duration: 'Duration',
  choice: 'One of a list',
}

export const titleOf = ({ title, question }: Pick<Column, 'title' | 'question'>) => title || question

export function valueInWords(type: ColumnType, { text, number, unit = '' }: CellValue, locale: Locale): string {
  if (type === 'yes_no' && /^(?:yes|no)$/.test(text)) return translate(locale, text === 'yes' ? 'Yes' : 'No')
  if (type !== 'duration' || number === undefined || locale === 'en' || !Object.hasOwn(DAYS, unit)) return text
  if (unit === 'business day') return translate(locale, '{} business days', number)
  return number.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' })
}

/** The value, or else why there is none. Empty for a text cell whose clause is all that it holds. */
export function cellInWords(
  type: ColumnType,
  { state, value }: Pick<GridCell, 'state' | 'value'>,
  locale: Locale,
): string {
  if (value) return valueInWords(type, value, locale)
  return state === 'found' && type === 'text' ? '' : translate(locale, EMPTY_STATES[state])
}

/** Who stands behind a cell, and whether it is up to date. */
export const standingOf = ({ isEdited, isReviewed, isOutdated }: Omit<GridCell, 'note'>, locale: Locale) =>
  [isEdited && 'Written by a person', isReviewed && 'Reviewed', isOutdated && 'Out of date'].flatMap((phrase) =>
    phrase ? translate(locale, phrase) : [],
  )

export const needsALook = ({ note, isReviewed }: GridCell) => note !== undefined && !isReviewed

export const isToBeFilled = ({ state, isOutdated }: GridCell) => state === 'unasked' || isOutdated

/** What a value is sorted and compared by. Durations are in days, and ISO dates sort as text. */
export function orderOf(type: ColumnType, { text, number, unit = '' }: CellValue): number | string {
  if (number === undefined) return text
  return type === 'duration' ? number * (DAYS[unit] ?? 1) : number
}
