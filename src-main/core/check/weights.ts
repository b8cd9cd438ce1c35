// Written by `npm run fit`.
import type { Signals } from './signals'

export const BIAS = -0.0048

export const WEIGHTS: Signals = {
  entailed: 0.14,
  entailedTogether: 0.06,
  contradicted: -0.043,
  contradictedAtWorst: -0.04,
  wordShare: -0.2,
  wordsNowhere: -0.56,
  namesMissing: -0.37,
  length: 0.69,
  figures: 0.23,
  hedged: -0.65,
  duty: -0.95,
  dutyEntailed: 0.12,
  dutyContradicted: -0.073,
  dutyGistShare: 1.1,
}
