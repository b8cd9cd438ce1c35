import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { align } from '../../src-main/core/compare/align'
import { piecesOf } from '../../src-main/core/compare/pieces'
import { unitOf } from '../../src-main/core/compare/wording'

const words = fc.array(fc.constantFrom('rent', 'is', 'due', 'not', 'the', '90', 'roof', 'shall', 'pay', 'tenant'), {
  minLength: 1,
  maxLength: 9,
})
const text = fc.array(
  words.map((some) => some.join(' ')),
  { maxLength: 12 },
)
const unitsOf = (texts) => texts.map((each, i) => unitOf({ n: i + 1, text: each, section: null }))
const isChanged = (pair) => pair.isMoved || piecesOf(pair, new Map()).some((piece) => piece.isChanged)

test('every line of both versions is in one pair, and all of its text in the pieces', async () => {
  await fc.assert(
    fc.property(text, text, (one, other) => {
      const pairs = align(unitsOf(one), unitsOf(other))
      const numbersIn = (side) => pairs.flatMap((pair) => pair[side].map(({ line }) => line.n))
      expect(numbersIn('before').sort((a, b) => a - b)).toEqual(one.map((_, i) => i + 1))
      expect(numbersIn('after').sort((a, b) => a - b)).toEqual(other.map((_, i) => i + 1))
      for (const pair of pairs)
        for (const side of ['before', 'after'])
          expect(
            piecesOf(pair, new Map())
              .map((piece) => piece[side])
              .join(''),
          ).toBe(pair[side].map(({ line }) => line.text).join(' '))
    }),
  )
})

test('texts that differ in a word never pass for the same', async () => {
  await fc.assert(
    fc.property(text, text, (one, other) => {
      fc.pre(one.join(' ') !== other.join(' '))
      expect(align(unitsOf(one), unitsOf(other)).some(isChanged)).toBe(true)
    }),
  )
})

test('the same words, divided into other lines, are no change', () => {
  const before = unitsOf(['The tenant pays the rent; and', 'the roof is mended by the owner.', 'Pets are allowed.'])
  const after = unitsOf(['The tenant pays the rent; and the roof is mended by the owner.', 'Pets are allowed.'])
  expect(align(before, after).filter(isChanged)).toEqual([])
})
