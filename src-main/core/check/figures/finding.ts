import type { Quantity } from '../../text/language/quantities'
import type { CandidateLine } from '../candidates'
import type { Verdict } from '../verdict'

/** What the exact checks make of one figure. */
export type Finding = {
  figure: Quantity
  lines: CandidateLine[]
  /** How a computed figure was confirmed. */
  formula?: string
  /** What a table says, in a sentence that gives the figure as the claim writes it. */
  fact?: string
  fault?: Omit<Verdict, 'lines'>
}
