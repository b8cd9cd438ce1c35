import { ListCounter, type ListLevel } from '../../flow/list-counter'
import type { Label } from './paragraphs'

/** A list as paragraphs name it. Lists with one `definition` count as one. `restarts` gives levels a new start. */
export type WordList = { definition: string; levels: (ListLevel | undefined)[]; restarts: Map<number, number> }

export const MAX_LIST_LEVEL = 8

/** Numbers the paragraphs of a Word file, in their order. */
export class WordLists {
  readonly #lists: ReadonlyMap<number, WordList>
  readonly #counters = new Map<string, ListCounter>()

  constructor(lists: ReadonlyMap<number, WordList>) {
    this.#lists = lists
  }

  next(id: number | undefined, wanted = 0): Label | undefined {
    const list = this.#lists.get(id ?? 0)
    const level = Math.min(Math.max(0, wanted), MAX_LIST_LEVEL)
    const style = list?.levels[level]?.style
    if (!list || !style) return undefined
    const counter = this.#counters.get(list.definition) ?? new ListCounter()
    this.#counters.set(list.definition, counter)
    const restart = list.restarts.get(level)
    if (restart !== undefined) counter.restart(level, restart)
    list.restarts.delete(level)
    const text = counter.next(list.levels, level)
    if (style === 'bullet') return { level, text: null }
    return text ? { level, text } : undefined
  }
}
