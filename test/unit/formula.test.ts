import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { evaluate, formatFormula, formatResult, parseFormula } from '../../src-main/core/calculate/formula'

test.each([
  ['(1,250 - 1,000) / 1,000 * 100', 25],
  ['$40 − (−16) = 99', 56],
  ['-(3.5 + 2.5) / 2', -3],
  ['2 million x 3', 6],
])('%s is %d', (text, value) => {
  expect(evaluate(parseFormula(text))).toBe(value)
})

test.each(['', 'process.exit(1)', '2 ** 9999', 'revenue - 3', '1 +', '"1" + 2', '1, 2'])('%j is no formula', (text) => {
  expect(parseFormula(text)).toBeNull()
})

test('a formula is shown so that it reads back as the same', async () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      fc.integer({ min: -99_999, max: 99_999 }).map((n) => n / 10),
      fc.record({ operator: fc.constantFrom('+', '-', '*', '/'), left: tie('formula'), right: tie('formula') }),
    ),
  }))
  await fc.assert(fc.property(formula, (one) => void expect(parseFormula(formatFormula(one))).toEqual(one)))
})

test.each([
  [1234.567, '1,234.57'],
  [-0.000123456, '−0.0001235'],
  [0.1 + 0.2, '0.3'],
])('%d is shown as %s', (value, text) => {
  expect(formatResult(value)).toBe(text)
})
