import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { candidatesIn, isSameValue } from '../../src-main/core/table/values/candidates'
import { affirmationOf, statementOf } from '../../src-main/core/table/values/statement'
import { valueOfTyped } from '../../src-main/core/table/values/typed-value'

const column = (type, options = []) => ({ id: 0, question: '', title: '', type, options })
const texts = (text, ...kind) => candidatesIn(text, column(...kind)).map(({ value }) => value.text)

test.each([
  ['date', '4.2 It starts on the 3rd day of March, 2021 and ends on June 30, 2024.', ['2021-03-03', '2024-06-30']],
  ['date', '自2024年3月15日起', ['2024-03-15']],
  ['date', 'Dated 31.01.2020, amended 12/31/21, and not on 31 February 2022.', ['2020-01-31', '2021-12-31']],
  ['date', 'Rent is due each 1 April under clause 1.2.2020.', []],
  [
    'duration',
    '8.1 Give thirty (30) days’ notice, or ten business days before 1 May 2020.',
    ['30 days', '10 business days'],
  ],
  ['duration', '2024年3月15日起，期限为三年。', ['3 years']],
  ['duration', 'Interest is 2% in the second year.', []],
  [
    'amount',
    '3.1 A fee of Five Thousand Dollars ($5,000) a month is due within 30 days of 1 May 2020.',
    ['$5,000 per month'],
  ],
  ['amount', 'The loss was -€1.2 million.', ['-1,200,000 EUR']],
  ['amount', '违约金为人民币壹万贰仟元。', ['12,000 CNY']],
  ['amount', 'In 2023 we had 1,450 staff, as Section 4 says.', ['1,450']],
])('%s in "%s"', (type, text, expected) => {
  expect(texts(text, type)).toEqual(expected)
})

test('a choice is a whole word, and the longer of two in one place', () => {
  expect(texts('A non-exclusive licence.', 'choice', ['Exclusive', 'Non exclusive'])).toEqual(['Non exclusive'])
  expect(texts('A non-exclusive licence, used exclusively.', 'choice', ['Exclusive', 'Sole'])).toEqual([])
  expect(texts('Under New York law (C++).', 'choice', ['York', 'New York', 'C++'])).toEqual(['New York', 'C++'])
  expect(texts('提交北京仲裁委员会仲裁', 'choice', ['诉讼', '仲裁委员会'])).toEqual(['仲裁委员会'])
})

test('a date that can be read two ways is marked, and refused from a person', () => {
  expect(candidatesIn('On 4/5/2020 and 4/25/2020.', column('date')).map(({ isAmbiguous }) => isAmbiguous)).toEqual([
    true,
    false,
  ])
  expect(() => valueOfTyped('4/5/2020', column('date'))).toThrow('year-month-day')
})

test('a value is read back from its own text', async () => {
  const day = fc.date({ min: new Date('1900-01-01'), max: new Date('2099-12-31'), noInvalidDate: true })
  const written = fc.oneof(
    fc.tuple(
      fc.constant('date'),
      day.map((date) => date.toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' })),
    ),
    fc.tuple(
      fc.constant('duration'),
      fc
        .tuple(fc.integer({ min: 1, max: 999 }), fc.constantFrom('days', 'business days', 'weeks', 'years'))
        .map((parts) => parts.join(' ')),
    ),
    fc.tuple(
      fc.constant('amount'),
      fc
        .tuple(
          fc.constantFrom('$', '£', 'EUR '),
          fc.integer({ min: 1, max: 1e9 }),
          fc.constantFrom('', '.25', ' a year'),
        )
        .map((parts) => parts.join('')),
    ),
  )
  await fc.assert(
    fc.property(written, ([type, text]) => {
      const [{ value }] = candidatesIn(`It is ${text}.`, column(type))
      expect(valueOfTyped(value.text, column(type))).toEqual(value)
    }),
  )
})

test('another currency, unit or period is another value', () => {
  const same = (type, a, b) => isSameValue(valueOfTyped(a, column(type)), valueOfTyped(b, column(type)))
  expect([
    same('amount', '$500', 'USD 500'),
    same('amount', '500', '£500'),
    same('amount', '$0.5 million', '$500,000'),
  ]).toEqual([true, true, true])
  expect([
    same('amount', '€500', '£500'),
    same('amount', '$5 a day', '$5 a month'),
    same('duration', '3 days', '3 weeks'),
  ]).toEqual([false, false, false])
})

test.each([
  ['May the Service Provider assign this agreement?', 'The Service Provider may assign this agreement.'],
  ['Does this agreement renew automatically?', 'This agreement renew automatically.'],
  ['Is there a cap?', 'There is a cap.'],
  ['合同是否可以转让？', '合同可以转让'],
  ['能不能转租？', '能转租'],
])('yes to "%s"', (question, statement) => {
  expect(affirmationOf(question)).toBe(statement)
})

test.each([
  ['When does the lease end?', '1 May 2020', 'The lease end on 1 May 2020.'],
  ['What is the deposit?', '$900', 'The deposit is $900.'],
  ['Which law governs it?', 'Texas', 'Texas law governs it.'],
  ['How much notice is required to leave?', '30 days', '30 days notice is required to leave.'],
  ['Within how many days must invoices be paid?', '30 days', 'Invoices must be paid within 30 days.'],
  ['How many employees does the company have?', '1,450', 'The company have 1,450 employees.'],
  ['押金是多少？', '900元', '押金是900元'],
])('"%s" with %s', (question, answer, statement) => {
  expect(statementOf(question, answer)).toBe(statement)
})
