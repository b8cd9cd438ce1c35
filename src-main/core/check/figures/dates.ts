import { foldInPlace } from '../../text/language/fold'
import { MONTHS } from '../../text/language/quantities'

/** A month with its day, its year or both. */
export type WrittenDate = { written: string; start: number; parts: (number | null)[] }

const NAME = String.raw`(?<name>${MONTHS.map((month) => `${month}|${month.slice(0, 3)}`.toLowerCase()).join('|')}|sept)\b\.?`
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?(?![\d%]|[.,]\d)`
const YEAR = String.raw`(?<year>(?:1[5-9]|20)\d\d)`
const FORMS = [
  String.raw`\b${DAY} (?:day )?(?:of )?${NAME}(?:,? ${YEAR})?`,
  String.raw`\b${NAME} ${DAY}(?: ?, ?${YEAR}| (?<late>\d{4}))?`,
  String.raw`\b${NAME},? (?:of )?${YEAR}`,
  String.raw`${YEAR} ?[-年] ?(?<month>\d\d?) ?(?:月|-(?=\d))(?: ?${DAY} ?日?)?`,
].map((form) => new RegExp(form, 'g'))

export function datesOf(text: string): WrittenDate[] {
  const folded = foldInPlace(text)
  const dates: WrittenDate[] = []
  for (const { 0: whole, index: start, groups = {} } of FORMS.flatMap((form) => [...folded.matchAll(form)])) {
    const written = text.slice(start, start + whole.length)
    const overlaps = dates.some((date) => date.start < start + whole.length && start < date.start + date.written.length)
    // "may" is a verb.
    if (overlaps || /\bmay\b/.test(written)) continue
    const { name, month, day, year = groups.late } = groups
    const number = name ? MONTHS.findIndex((each) => each.toLowerCase().startsWith(name)) + 1 : month
    dates.push({ written, start, parts: [year, number, day].map((part) => (part ? Number(part) : null)) })
  }
  return dates
}

export const agree = (a: WrittenDate, b: WrittenDate) =>
  a.parts.every((part, i) => part === null || b.parts[i] === null || part === b.parts[i])
