import { expect, test } from 'vitest'
import { lineConfidence, lineScore } from '../../src-main/core/search/line-score'
import { NO_SIGNALS } from '../../src-main/core/search/line-signals'
import { LINE_WEIGHTS } from '../../src-main/core/search/line-weights'

const sharingNoWord = (logit) => ({ ...NO_SIGNALS, fused: 0.5, lineLogit: logit, passageLogit: logit })

test('across languages the reranker alone decides whether a line answers', () => {
  expect(lineConfidence('across', sharingNoWord(1))).toBeGreaterThan(0)
  expect(lineConfidence('across', sharingNoWord(-4))).toBeLessThan(0)
})

test.each(['english', 'within'])(
  'in one language (%s), a lukewarm score with no word in common is no answer',
  (reading) => {
    expect(lineConfidence(reading, sharingNoWord(1))).toBeLessThan(0)
  },
)

test.each(Object.keys(LINE_WEIGHTS))('the fit for %s prefers a line that every sign speaks for', (reading) => {
  const words = { inPassage: 1, beyondTitle: 1, sharedTerms: 1, inDocument: 1, lineCosine: 0.7 }
  const [good, bad] = [{ ...sharingNoWord(6), ...words }, sharingNoWord(-9)]
  expect(lineScore(reading, good)).toBeGreaterThan(lineScore(reading, bad))
  expect([lineConfidence(reading, good) > 0, lineConfidence(reading, bad) < 0]).toEqual([true, true])
})
