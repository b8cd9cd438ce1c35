import type { Reference } from '../../contract/reference'
import { familyOf, fullNameOf, paperOfItem } from '../library/papers'
import type { DocumentRecord } from '../store/documents'
import type { ReferenceItem } from '../store/references'
import { titleFromName } from '../text/document/title'

// Between CSL-JSON and the few fields that a person corrects.

type Person = NonNullable<ReferenceItem['author']>[number]

/** The family name begins at the first word in lower case, as in "van der Berg", or else is the last word. */
function personOf(name: string): Person {
  const [, organisation] = /^\{(.+)\}$/.exec(name) ?? []
  if (organisation || !/[\s,]/.test(name)) return { literal: organisation ?? name }
  const [, family, given] = /^(.+?)\s*,\s*(.*)$/.exec(name) ?? []
  if (family) return { family, given }
  const words = name.split(/\s+/)
  const particleAt = words.findIndex((word, i) => i > 0 && /^\p{Ll}/u.test(word))
  const at = particleAt > 0 ? particleAt : words.length - 1
  return { family: words.slice(at).join(' '), given: words.slice(0, at).join(' ') }
}

function nameOf(person: Person): string {
  const full = fullNameOf(person)
  if (!/[\s,]/.test(full)) return full
  return person.literal ? `{${full}}` : [familyOf(person), person.given].filter(Boolean).join(', ')
}

export const referenceOfItem = (item: ReferenceItem): Reference => {
  const { title, year, doi } = paperOfItem(item)
  return {
    title: title ?? '',
    authors: (item.author ?? []).map(nameOf),
    year,
    container: item['container-title'] ?? '',
    doi: doi ?? '',
  }
}

/** A field that is as it was keeps the detail that an import gave it. */
export function corrected(item: ReferenceItem, change: Partial<Reference>): ReferenceItem {
  const before = referenceOfItem(item)
  const { title, authors, year, container, doi } = { ...before, ...change }
  return {
    ...item,
    ...(title !== before.title && { title: title || undefined }),
    ...(JSON.stringify(authors) !== JSON.stringify(before.authors) && { author: authors.map(personOf) }),
    ...(year !== before.year && { issued: year ? { 'date-parts': [[year]] } : undefined }),
    ...(container && item.type === 'document' && { type: 'article-journal' }),
    'container-title': container || undefined,
    DOI: doi || undefined,
  }
}

/** What a document says of itself. */
export function ownItemOf({
  paper,
  title,
  name,
  named,
}: Pick<DocumentRecord, 'paper' | 'title' | 'name' | 'named'>): ReferenceItem {
  const known = { title: paper?.title ?? (named ? titleFromName(name) : title), authors: paper?.authors ?? [] }
  return corrected({ type: 'document' }, { ...known, year: paper?.year ?? null, doi: paper?.doi ?? '' })
}
