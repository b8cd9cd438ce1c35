import type { Paper } from '../../contract/document'
import type { ReferenceItem } from '../store/references'
import { joinText } from '../text/language/scripts'

type Person = NonNullable<ReferenceItem['author']>[number]

export const familyOf = (person: Person) => [person['non-dropping-particle'], person.family].filter(Boolean).join(' ')

export function fullNameOf(person: Person): string {
  const given = person.given ?? ''
  const family = familyOf(person)
  return person.literal ?? joinText(/\p{sc=Han}/u.test(family) ? [family, given] : [given, family])
}

/** A title in CSL-JSON may mark italics, and words that keep their case. */
export const withoutMarkup = (title: string) => title.replace(/<\/?(?:i|b|sub|sup|sc|span)(?: [^<>]*)?>/g, '')

export const paperOfItem = ({ title, author = [], issued, DOI }: ReferenceItem): Paper => ({
  title: title ? withoutMarkup(title) : null,
  authors: author.map(fullNameOf),
  year: Math.trunc(issued?.['date-parts']?.[0]?.[0] ?? 0) || null,
  doi: DOI || null,
})
