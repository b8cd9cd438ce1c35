// Written by `npm run fit`.
import type { Signals } from './signals'

export const BIAS = -0.054

export const WEIGHTS: Signals = {
  entailed: 0.142,
  entailedTogether: 0.059,
  contradicted: -0.042,
  contradictedAtWorst: -0.042,
  wordShare: -0.168,
  wordsNowhere: -0.532,
  namesMissing: -0.381,
  length: 0.633,
  figures: 0.21,
  hedged: -0.609,
  duty: -0.852,
  dutyEntailed: 0.114,
  dutyContradicted: -0.069,
  dutyGistShare: 1.105,
}
