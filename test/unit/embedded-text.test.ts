import { expect, test } from 'vitest'
import { condensedText } from '../../src-main/core/text/document/embedded-text'

test('a condensed passage keeps its heading, years, negations and telling words', () => {
  const text = "The tenant's Payments of $1,250.00 are not due in 2024. Each payment is 2025.50 for the Tenant."
  expect(condensedText({ title: 'Lease', context: 'Rent', text })).toBe(
    'Rent tenant Payments not due 2024 payment Tenant',
  )
})
