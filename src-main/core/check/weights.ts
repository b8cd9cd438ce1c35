// Written by `npm run fit`.
import type { Signals } from './signals'

export const BIAS = 0.2

export const WEIGHTS: Signals = {
  entailed: 0.12,
  entailedTogether: 0.065,
  contradicted: -0.044,
  contradictedAtWorst: -0.05,
  wordShare: -0.46,
  wordsNowhere: -0.71,
  namesMissing: -0.34,
  length: 0.72,
  figures: 0.25,
  hedged: -0.61,
  duty: -0.84,
  dutyEntailed: 0.13,
  dutyContradicted: -0.062,
  dutyGistShare: 0.91,
}
