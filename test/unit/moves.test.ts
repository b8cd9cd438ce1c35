import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { draftSoFar, moveOf } from '../../src-main/core/chat/moves'

const ANSWER = JSON.stringify({
  answer: [
    { text: 'Rent is "900"', lines: [2, 3] },
    { text: '押金另计。', lines: [4] },
  ],
})

test.each([
  [ANSWER, { kind: 'answer', draft: 'Rent is "900". [L2, L3] 押金另计。 [L4]' }],
  [`\`\`\`json\n${ANSWER}\n\`\`\``, { kind: 'answer', draft: 'Rent is "900". [L2, L3] 押金另计。 [L4]' }],
  ['{"answer":[{"text":"Rent is due', { kind: 'answer', draft: 'Rent is due.' }],
  ['{"missing":"pets"}', { kind: 'missing', words: 'pets' }],
  ['{"task":"sum","figures":["A","B"]}', { kind: 'calculation', calculation: 'sum', figures: ['A', 'B'] }],
  ['{"task":"other formula","formula":"1 + 2"}', { kind: 'formula', formula: '1 + 2' }],
  ['{"answer":[{"text":"A sentence.","lines":[2]}]}', { kind: 'answer', draft: '' }],
  ['Plain {words}.', { kind: 'answer', draft: 'Plain {words}.' }],
])('%j is read as a move', (written, move) => {
  expect(moveOf(written, 'paragraph')).toEqual(move)
})

test('the draft only grows as the JSON is written, and never shows its syntax', () => {
  const drafts = Array.from(ANSWER, (_, i) => draftSoFar(ANSWER.slice(0, i + 1), 'paragraph'))
  expect(drafts.filter((draft, i) => !draft.startsWith(drafts[i - 1] ?? '') || /[{}\\]|text/.test(draft))).toEqual([])
  expect(drafts.at(-1)).toBe('Rent is "900". [L2, L3] 押金另计。')
})

test('any reply, however broken, is some move', async () => {
  const replies = fc.oneof(
    fc.string(),
    fc.json(),
    fc.jsonValue().map((answer) => JSON.stringify({ answer })),
  )
  await fc.assert(
    fc.property(replies, fc.nat(200), (reply, cut) => {
      expect(['answer', 'missing']).toContain(moveOf(reply.slice(0, cut), 'list').kind)
    }),
  )
})
