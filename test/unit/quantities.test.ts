import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { differenceBetween, hasNumber } from '../../src-main/core/check/figures/compare'
import { quantitiesOf } from '../../src-main/core/text/language/quantities'

const agrees = (claim, source, scale = null) => {
  const claimed = quantitiesOf(claim).filter(({ isDoubtful }) => !isDoubtful)
  expect(claimed).not.toEqual([])
  return claimed.every((figure) =>
    quantitiesOf(source).some((stated) => hasNumber(stated, figure, scale) && !differenceBetween(stated, figure)),
  )
}

test.each([
  ['four', '4'],
  ['三十日', '30日'],
  ['thirty days', '三十天'],
  ['1.2亿', '120 million'],
  ['一亿二千万元', '¥120m'],
  ['two hundred and fifty thousand', '250,000'],
  ['twenty-one', '21st'],
  ['百分之一点五', '1.5 percent'],
  ['1.234,5', '1,234.5'],
  ['٣٠', '30'],
  ['2026年3月1日', '1 March 2026'],
  ['March 1, 2026', '2026-03-01'],
  ['二〇二六年', '2026'],
  ['人民币壹万贰仟元', '12,000 yuan'],
  ['1 234,50 €', 'EUR 1,234.50'],
  ["CHF 1'200", '1200 Swiss francs'],
  ['a result of (250)', '−250'],
  ['-$40', '$(40)'],
  ['minus 20 °C', '−20°C'],
  ['thirty (30) days', '30 days'],
  ['5 mg', 'five milligrams'],
  ['12 months', 'one year'],
  ['an annual fee of $400', '$400 per annum'],
  ['月利率为2%', '2% a month'],
  ['pages 10-12', 'pages 10 to 12'],
  ['$12,500^3', '$12,500'],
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
  ['1.5% a year', '1.5% a month'],
  ['a monthly fee of $400', 'an annual fee of $400'],
  ['$50 a year', '$50 in any month'],
  ['€900', '$900'],
  ['US$900', 'HK$900'],
  ['20 °C', '−20 °C'],
  ['20 °F', '20 °C'],
  ['5 g', '5 mg'],
  ['$30', '30 days'],
  ['ten days', 'ten business days'],
  ['2%', '1.5%'],
  ['2 million', '1.6 million'],
  ['4%', 'under Section 4.2'],
  ['30 days', 'clause 30'],
  ['$44.7 billion', '44,538 million'],
])('%s is not %s', (claim, source) => {
  expect(agrees(claim, source)).toBe(false)
})

test("a figure may be rounded, and takes its table's units", () => {
  expect(agrees('$44.5 billion', 'Revenues | 44,538', 1e6)).toBe(true)
  expect(agrees('$44.5 billion', 'Revenues | 44,538', 1e3)).toBe(false)
})

test('a whole number reads the same with and without separators', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: 1e9 }), (n) => {
      for (const locale of ['en', 'de', 'fr', 'de-CH']) expect(agrees(String(n), n.toLocaleString(locale))).toBe(true)
      expect(agrees(String(n + 1), String(n))).toBe(false)
    }),
  )
})

test('what is written of a figure is what stands at its place', async () => {
  const piece = fc.constantFrom(
    '$',
    '12',
    '1,200',
    ' ',
    '−',
    '(',
    ')',
    '%',
    ' million',
    ' days',
    'Ünï',
    'ﬁ',
    '叁万',
    '元',
    'March',
  )
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('')
      for (const { written, start, isMonth } of quantitiesOf(text))
        if (!isMonth) expect(text.startsWith(written, start)).toBe(true)
    }),
  )
})
