import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/steps.mjs'
import { fitLogistic } from '../logistic.mjs'

/** What the true and the other claims of each set count for in all, whatever their number. */
const SHARES = { 'near-copies': [0.4, 0.4], contractnli: [1, 1], ragtruth: [1, 1], wice: [2.2, 0.7] }
/** Passing what a contract denies is so much worse than passing what it does not mention. */
const CONTRADICTED_COST = 4
const PENALTY = 0.007

/** Fits the checker's weights on these sentences, and writes them into its source. */
export function writeWeights(rows) {
  const open = rows.filter(({ parts }) => parts.length > 0)
  const examples = open.map(({ set, isSound, isFalse, parts }) => {
    const peers = open.filter((other) => other.set === set && other.isSound === isSound).length
    const cost = set === 'contractnli' && isFalse ? CONTRADICTED_COST : 1
    const [weakest] = parts.toSorted((a, b) => a.entailed - b.entailed)
    return { signals: weakest, isTrue: isSound, weight: (cost * SHARES[set][isSound ? 0 : 1]) / peers }
  })
  const { bias, weights } = fitLogistic(examples, PENALTY)
  const rounded = (value) => Number(value.toPrecision(2))
  const source = [
    '// Written by `npm run fit`.',
    "import type { Signals } from './signals'",
    '',
    `export const BIAS = ${rounded(bias)}`,
    '',
    'export const WEIGHTS: Signals = {',
    ...Object.entries(weights).map(([name, weight]) => `  ${name}: ${rounded(weight)},`),
    '}',
  ]
  writeFileSync(join(root, 'src-main/core/check/weights.ts'), `${source.join('\n')}\n`)
}
