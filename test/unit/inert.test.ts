import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inert, jsonLine } from '../../src-main/cli/inert'

const risky = fc
  .array(fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\x1b', '[31m', '\x9b', '\x07', '\r', '\u2028')))
  .map((p) => p.join(''))

test('removes escape sequences and keeps the words', () => {
  expect(inert('a\x1b[2Jb\x1b]0;title\x07c\r\n\t合同')).toBe('abc\n\t合同')
})

test('no control character but a line break or a tab is left', async () => {
  await fc.assert(fc.property(risky, (text) => void expect(inert(text).replace(/[\n\t]/g, '')).not.toMatch(/\p{Cc}/u)))
})

test('JSON stays on one line and means the same', async () => {
  await fc.assert(
    fc.property(risky, (text) => {
      expect(jsonLine({ text })).not.toMatch(/[\p{Cc}\u2028]/u)
      expect(JSON.parse(jsonLine({ text }))).toEqual({ text })
    }),
  )
})
