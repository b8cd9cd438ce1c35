import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { textWeight } from '../../src-main/core/text/language/scripts'
import { MAX_SENTENCE_WEIGHT, splitSentences } from '../../src-main/core/text/language/sentences'

const split = (text) => splitSentences(text).map(({ start, end }) => text.slice(start, end))

test.each([
  [['The fee is $4.50.', 'It is due on Friday.']],
  [['Dr. Lee met J. R. Smith at Acme Inc. on Monday.', 'They agreed.']],
  [['See Fig. 3 and No. 12 (e.g. Table 2).', 'Nothing else applies.']],
  [['It sells in the U.S.', 'The rest is exported.']],
  [['The U.S. Army bought 12.', 'Nobody else did.']],
  [['12.3. The tenant pays.', 'Is that so?', '"Yes."', 'Good.']],
  [['This was shown before.[12]', 'We confirm it.']],
  [['甲方应当付款。', '乙方说：“好！”', '合同生效。']],
  [['Er kam am 3. Oktober an.', 'Im 19. Jahrhundert war das anders.']],
  [['هل هذا صحيح؟', 'نعم.']],
])('finds the sentences of %j', (sentences) => {
  expect(split(sentences.join(' '))).toEqual(sentences)
})

const prose = fc
  .array(
    fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('. ', '。', ' Mr. ', '; ', '字'.repeat(200), 'x'.repeat(700), '😀'.repeat(300)),
    ),
  )
  .map((pieces) => pieces.join(''))

test('keeps every character, in order, in sentences of bounded length', async () => {
  await fc.assert(
    fc.property(prose, (text) => {
      const sentences = split(text)
      expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''))
      for (const sentence of sentences) {
        expect(textWeight(sentence)).toBeLessThanOrEqual(MAX_SENTENCE_WEIGHT)
        expect(sentence.isWellFormed()).toBe(true)
      }
    }),
  )
})
