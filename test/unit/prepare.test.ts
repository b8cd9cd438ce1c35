import { expect, test } from 'vitest'
import { absenceIn } from '../../src-main/core/check/absence'
import { differingWords } from '../../src-main/core/check/differing'
import { claimsNothing, partsOf, withoutPointers, withSubject } from '../../src-main/core/check/prepare'

test.each([
  ['Here are the main terms:', true],
  ['Fees:', true],
  ['I hope this helps.', true],
  ['The Owner may end the hire at any time if:', false],
  ['Here are the reasons for the $500 fee:', false],
  ['The Owner delivers these spare parts free of charge:', false],
])('that "%s" claims nothing is %s', (text, isSo) => {
  expect(claimsNothing({ kind: 'paragraph', first: 1, last: 1 }, 1, text)).toBe(isSo)
})

test('a sentence is parted into its claims, without what only points at sources', () => {
  expect(withoutPointers('According to passage 2, the fee is 40 euros (Passage 3).')).toBe('The fee is 40 euros.')
  expect(partsOf('Although a grace period is not specified in the lease, the Tenant must pay a late fee.')).toEqual([
    'a grace period is not specified in the lease',
    'The Tenant must pay a late fee.',
  ])
  expect(withSubject('It must give notice.', 'The Tenant may leave.')).toBe('The Tenant must give notice.')
})

test.each([
  ['There is no non-compete clause.', { thing: 'non-compete', isAboutSources: true }],
  ['The lease does not mention parking.', { thing: 'parking', isAboutSources: true }],
  ['合同未约定违约金。', { thing: '违约金', isAboutSources: true }],
  ['There is no risk of flooding.', { thing: 'risk of flooding', isAboutSources: false }],
  ['The Tenant does not pay for water.', null],
])('"%s" says that this is absent: %j', (text, absence) => {
  expect(absenceIn(text)).toEqual(absence)
})

test('the words that differ are those of each side', () => {
  expect(differingWords('The hire includes fuel.', 'The hire excludes all fuel.')).toEqual({
    said: ['includes'],
    source: ['excludes all'],
  })
})
