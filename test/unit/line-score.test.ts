import { expect, test } from 'vitest'
import { lineConfidence } from '../../src-main/core/search/line-score'

const sharingNoWord = (logit, reach) => ({
  fused: 0.5,
  inPassage: 0,
  beyondTitle: 0,
  inPrevious: 0,
  sharedTerms: 0,
  offersNumber: null,
  isInput: false,
  isPointedAt: false,
  logits: { line: logit, passage: logit, reach },
})

test('across languages the reranker alone decides whether a line answers', () => {
  expect(lineConfidence(sharingNoWord(1, 'across'))).toBeGreaterThan(0)
  expect(lineConfidence(sharingNoWord(-4, 'across'))).toBeLessThan(0)
})

test.each(['english', 'within'])(
  'in one language (%s), a lukewarm score with no word in common is no answer',
  (reach) => {
    expect(lineConfidence(sharingNoWord(1, reach))).toBeLessThan(0)
  },
)
