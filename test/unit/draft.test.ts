import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { isRefusal, parseDraft, withoutHints } from '../../src-main/core/chat/draft'

const sources = ['One.', 'Two, as in [12].', 'Three.'].map((text, i) => ({ n: i + 1, text }))
const parsed = (written) =>
  parseDraft(written, sources).sentences.map(({ text, hints }) => [text, ...hints.map(({ n }) => n)])

test.each([
  ['It is one [L1]. It is two. [L2, L3] Done.', [['It is one.', 1], ['It is two.', 2, 3], ['Done.']]],
  ['A range [L1-L3], or none [L99].', [['A range, or none.', 1, 2, 3]]],
  [
    '租金是九百。[L1]押金另计 (L3)。',
    [
      ['租金是九百。', 1],
      ['押金另计。', 3],
    ],
  ],
  ['As shown in [12], it is two [2].', [['As shown in [12], it is two.', 2]]],
  ['| A | B |\n|---|---|\n| x | y | [L3]', [['A | B'], ['x | y', 3]]],
  ['<sources>Document: A\nOne.</sources>\n\nIt is one.', [['It is one.']]],
  ['<sources>One.</sources>', [['One.']]],
  [
    'It is one [L1 and L3]. It is two (Line 2).',
    [
      ['It is one.', 1, 3],
      ['It is two.', 2],
    ],
  ],
  ['L3: It is three.', [['It is three.', 3]]],
  ['It is one, according to L1.', [['It is one.', 1]]],
  ['The tenant pays for the water. [L1] The tenant pays for the water. [L2]', [['The tenant pays for the water.', 1]]],
  ['<think>Hmm.</think>Yes.', [['Yes.']]],
])('reads the hints in %j', (written, sentences) => {
  expect(parsed(written)).toEqual(sentences)
})

test('any output gives blocks that hold each sentence once', async () => {
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('[L1]', '[', '\n', '\n- ', '|', '**', '. ', '\ue000', '```'),
  )
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { blocks, sentences } = parseDraft(pieces.join(''), sources)
      expect(blocks.reduce((sum, { first, last }) => sum + last - first + 1, 0)).toBe(sentences.length)
    }),
  )
})

test('streamed text shows no line labels, wherever the stream is cut', async () => {
  const written = 'Rent (monthly) is 900 [L1, L12]. It is fixed [L3].'
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 9 }), (size) => {
      let shown = ''
      const pass = withoutHints((text) => {
        shown += text
      })
      for (let at = 0; at < written.length; at += size) pass(written.slice(at, at + size))
      expect(shown).toBe('Rent (monthly) is 900. It is fixed.')
    }),
  )
})

test.each([
  ['Not found in the sources.', true],
  ['NOT FOUND', true],
  ['The provided text does not mention a deposit.', true],
  ['No information may be disclosed unless consent is provided.', false],
  ['The tenant must keep documents that do not contain personal data.', false],
])('"%s" sounds like a refusal: %s', (text, expected) => {
  expect(isRefusal(text)).toBe(expected)
})
