import { create } from 'zustand'
import type { Listed } from '../../src-main/contract/library'

export const ORDERS = {
  name: { label: 'By name', compare: () => 0 },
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
      ({ doc, collections, warnings }) =>
        (collection === null || collections.includes(collection)) &&
        (!flawedOnly || warnings.length > 0) &&
        words.every((word) => doc.toLowerCase().includes(word)),
    )
    .sort(ORDERS[order].compare)
}
