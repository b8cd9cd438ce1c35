import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { quantitiesOf, statedScale, states } from '../../src-main/core/text/language/quantities'

const agrees = (claim, source, scale = null) => {
  const claimed = quantitiesOf(claim).filter(({ isDoubtful }) => !isDoubtful)
  expect(claimed).not.toEqual([])
  return claimed.every((figure) => quantitiesOf(source).some((stated) => states(stated, figure, scale)))
}

test.each([
  ['four', '4'],
  ['三十日', '30日'],
  ['thirty days', '三十天'],
  ['1.2亿', '120 million'],
  ['一亿二千万元', '$120m'],
  ['two hundred and fifty thousand', '250,000'],
  ['twenty-one', '21st'],
  ['百分之一点五', '1.5 percent'],
  ['1.234,5', '1,234.5'],
  ['٣٠', '30'],
  ['2026年3月1日', '1 March 2026'],
  ['March 1, 2026', '2026-03-01'],
  ['二〇二六年', '2026'],
])('%s and %s are equal', (a, b) => {
  expect([agrees(a, b), agrees(b, a)]).toEqual([true, true])
})

test.each([
  ['45 days', '30 days'],
  ['30 months', '30 days'],
  ['1.2 million', '1.2 billion'],
  ['24', '1924'],
  ['1 April 2026', '1 March 2026'],
  ['15%', '1.5%'],
  ['2%', '1.5%'],
  ['2 million', '1.6 million'],
  ['4%', 'under Section 4.2'],
  ['30 days', 'clause 30'],
  ['$44.7 billion', '44,538 million'],
])('%s is not %s', (claim, source) => {
  expect(agrees(claim, source)).toBe(false)
})

test("a figure may be rounded, and takes its table's units", () => {
  expect(agrees('$44.5 billion', 'Revenues | 44,538', statedScale('(In millions)'))).toBe(true)
  expect(agrees('$44.5 billion', 'Revenues | 44,538', statedScale('(In thousands)'))).toBe(false)
})

test('a whole number reads the same with and without separators', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e9 }), (n) => {
      for (const locale of ['en', 'de']) expect(agrees(String(n), n.toLocaleString(locale))).toBe(true)
      expect(agrees(String(n + 1), String(n))).toBe(false)
    }),
  )
})
