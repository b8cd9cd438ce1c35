import { type Piece, Subject } from '../../contract/comparison'
import { isYear, quantitiesOf } from '../text/language/quantities'
import { withoutReferences } from '../text/outline/references'

const BINDS =
  /\b(?:shall|must|may|will|not|no|never|neither|only|unless|except|entitled|obliged|required|liable|cannot)\b|[应须得可不未无]|有权/i
const LABEL = /^\S*\d\S* /
const PARTY = /\b(?:[Tt]he )?\p{Lu}\p{L}+|[甲乙丙]/gu
const ACTS = /\b(\p{Lu}\p{L}+) (?:shall|must|may|will|agrees)\b/gu

/** The names that a text gives duties or rights to. */
export const partiesIn = (texts: readonly string[]) =>
  new Set(['甲', '乙', '丙', ...texts.flatMap((text) => Array.from(text.matchAll(ACTS), ([, name = '']) => name))])

/** What the changed words touch. Text that is added or removed whole names parties without changing them. */
export function subjectsOf(pieces: readonly Piece[], parties: ReadonlySet<string>): Subject[] {
  const changed = pieces.flatMap(({ before, after, isChanged }) => (isChanged ? [before, after] : []))
  const isWhole = pieces.every(({ isChanged }) => isChanged)
  const whole = (['before', 'after'] as const).map((side) => pieces.map((piece) => piece[side]).join('')).join('\n')
  const numbers = changed
    .flatMap((text) => quantitiesOf(withoutReferences(isWhole ? text.replace(LABEL, '') : text)))
    .filter(({ isDoubtful, isLabel }) => !isLabel && !(isDoubtful && isWhole))
  // A changed day is part of a date, although it is a bare number by itself.
  const isDate = (number: (typeof numbers)[number]) =>
    number.isMonth ||
    isYear(number) ||
    new RegExp(
      `\\b${number.values[0]}(?:st|nd|rd|th)? (?:of )?\\p{Lu}\\p{Ll}+,? \\d{4}|\\p{Lu}\\p{Ll}+ ${number.values[0]}, \\d{4}|月${number.values[0]}日`,
      'u',
    ).test(whole)
  const names = changed.flatMap((text) => text.match(PARTY) ?? []).map((name) => name.replace(/^the /i, ''))
  const touched: Record<Subject, boolean> = {
    figure: numbers.some((number) => !isDate(number)),
    date: numbers.some(isDate),
    party: !isWhole && names.some((name) => parties.has(name)),
    obligation: changed.some((text) => BINDS.test(text)),
  }
  return Subject.options.filter((subject) => touched[subject])
}
