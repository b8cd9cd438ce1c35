import { writeNumber } from './number-styles'

/** One level of a numbered list. In `template`, %1 to %9 stand for the numbers of the levels. */
export type ListLevel = {
  style: string
  template: string
  start: number
  /** It starts again after an item of this many outer levels. Otherwise after any. */
  restartsAfter?: number
  /** Every number in its label is written in digits, as in 1.01 under Article I. */
  isLegal?: boolean
}

/** Counts the items of one list. Levels count from 0. */
export class ListCounter {
  readonly #counts: (number | undefined)[] = []

  /** Makes `n` the level's next number. */
  restart(level: number, n: number): void {
    this.#counts[level] = n - 1
  }

  /** The label of the next item at this level. */
  next(levels: readonly (ListLevel | undefined)[], level: number): string {
    const counts = this.#counts
    const startOf = (i: number) => levels[i]?.start ?? 1
    // An outer level that was skipped shows its first number, and has then used it.
    for (let i = 0; i < level; i++) counts[i] ??= startOf(i)
    counts[level] = (counts[level] ?? startOf(level) - 1) + 1
    for (let i = level + 1; i < counts.length; i++) if (level < (levels[i]?.restartsAfter ?? i)) counts[i] = undefined

    const { template = '', isLegal } = levels[level] ?? {}
    return template
      .replace(/%(10|[1-9])/g, (_, place) => {
        const style = levels[place - 1]?.style ?? 'decimal'
        const isOverruled = isLegal && !style.startsWith('decimalZero')
        return style === 'bullet'
          ? ''
          : writeNumber(counts[place - 1] ?? startOf(place - 1), isOverruled ? 'decimal' : style)
      })
      .trim()
  }
}
