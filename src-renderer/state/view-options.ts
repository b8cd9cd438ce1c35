import { create } from 'zustand'
import type { Paper } from '../../src-main/contract/document'
import type { Listed } from '../../src-main/contract/library'
import { t } from '../preferences'

const familyName = (name = '') => name.split(' ').at(-1) ?? ''

/** The authors in short, and the year. */
export function bylineOf({ authors, year }: Paper): string[] {
  const named = authors.length > 2 ? t('{} et al.', familyName(authors[0])) : authors.map(familyName).join(' & ')
  return [named, String(year ?? '')].filter(Boolean)
}

const collator = new Intl.Collator(undefined, { numeric: true })

/** Documents without it come last. */
const byText = (textOf: (document: Listed) => string) => (a: Listed, b: Listed) =>
  Number(!textOf(a)) - Number(!textOf(b)) || collator.compare(textOf(a), textOf(b))

export const ORDERS = {
  name: { label: 'By name', compare: byText(({ paper, doc }) => paper?.title ?? doc) },
  author: { label: 'By author', compare: byText(({ paper }) => familyName(paper?.authors[0])) },
  year: { label: 'By year', compare: (a: Listed, b: Listed) => (b.paper?.year ?? 0) - (a.paper?.year ?? 0) },
  added: { label: 'Newest first', compare: (a: Listed, b: Listed) => b.addedAt - a.addedAt },
  size: { label: 'Largest first', compare: (a: Listed, b: Listed) => b.bytes - a.bytes },
  format: { label: 'By type', compare: (a: Listed, b: Listed) => a.format.localeCompare(b.format) },
}

type ViewOptions = { text: string; collection: string | null; order: keyof typeof ORDERS; flawedOnly: boolean }

export const useViewOptions = create<ViewOptions>(() => ({
  text: '',
  collection: null,
  order: 'name',
  flawedOnly: false,
}))

/** The documents come sorted by name, and the sort is stable. */
export function arranged(documents: readonly Listed[], { text, collection, order, flawedOnly }: ViewOptions): Listed[] {
  const words = text.toLowerCase().split(/\s+/)
  return documents
    .filter(
      ({ doc, collections, warnings, paper }) =>
        (collection === null || collections.includes(collection)) &&
        (!flawedOnly || warnings.length > 0) &&
        words.every((word) => [doc, paper?.title, paper?.authors, paper?.year].join(' ').toLowerCase().includes(word)),
    )
    .sort(ORDERS[order].compare)
}
