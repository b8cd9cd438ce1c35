import { expect, test } from 'vitest'
import { takesOtherClause } from '../../src-main/core/check/roles'

const LOANS = 'Bonds pay a fixed coupon each year, whereas shares pay a dividend that the board sets.'

test.each([
  ['Shares pay a fixed coupon each year.', LOANS, true],
  ['Bonds pay a dividend that the board sets.', LOANS, true],
  ['Bonds pay a fixed coupon each year.', LOANS, false],
  ['Shares pay a dividend that the board sets.', LOANS, false],
  ['The mill sells flour to bakers.', 'The mill grinds wheat, while quietly selling flour to bakers.', false],
  ['The mill sells flour to bakers.', 'The mill grinds wheat, while it sells flour to bakers.', false],
  ['The mill sells flour to bakers.', 'The mill, a cooperative, sells flour to bakers, while farms sell grain.', false],
])('"%s" from "%s" takes the other clause: %s', (claim, source, expected) => {
  expect(takesOtherClause(claim, source)).toBe(expected)
})
