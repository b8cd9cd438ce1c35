import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { detectLanguage } from '../../src-main/core/text/language/detect'
import { fold } from '../../src-main/core/text/language/fold'
import { termsOf } from '../../src-main/core/text/language/terms'

test.each([
  ['Who owns the Los Angeles warehouse?', 'english'],
  ['Net revenue 4,200 3,900', 'english'],
  ['What does 不可抗力 mean in the second agreement?', 'english'],
  ['Wie hoch ist die Miete?', 'latin'],
  ['Quel est le montant du loyer ?', 'latin'],
  ['Umowa może zostać rozwiązana przez każdą ze stron', 'latin'],
  ['Wie betaalt de huur?', 'latin'],
  ['Wat is de opzegtermijn?', 'latin'],
  ['Chi paga le spese?', 'latin'],
  ['Quanto dura il contratto?', 'latin'],
  ['Who insures the van?', 'english'],
  ['Acme 的收入是多少？', 'chinese'],
  ['契約の期間はどのくらいですか', 'japanese'],
  ['계약 기간은 얼마입니까', 'korean'],
  ['ما هي مدة العقد؟', 'arabic'],
  ['Каков срок договора?', 'cyrillic'],
])('%s is %s', (text, language) => {
  expect(detectLanguage(text)).toBe(language)
})

test.each([
  ['ＡＢＣ１２３', 'abc123'],
  ['Straße Café', 'strasse cafe'],
  ['oﬃce', 'office'],
  ['違約責任', '违约责任'],
  ['إِجَارَة ٣٠', 'اجاره 30'],
])('%s folds to %s', (text, folded) => {
  expect(fold(text)).toBe(folded)
})

test('a term never holds a space or a quotation mark, whatever the text', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      const { words, fragments } = termsOf(text)
      for (const term of [...words, ...fragments]) expect(term).toMatch(/^[^\s"]+$/u)
    }),
  )
})
