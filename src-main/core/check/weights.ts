// Written by `npm run fit`.
import type { Signals } from './signals'

export const BIAS = 0.41

export const WEIGHTS: Signals = {
  entailed: 0.15,
  entailedTogether: 0.047,
  contradicted: -0.0014,
  contradictedAtWorst: -0.079,
  wordShare: -0.66,
  wordsNowhere: -0.72,
  namesMissing: -0.34,
  length: 0.67,
  figures: 0.27,
  hedged: -0.55,
  duty: -0.92,
  dutyEntailed: 0.15,
  dutyContradicted: -0.082,
  dutyGistShare: 0.99,
}
