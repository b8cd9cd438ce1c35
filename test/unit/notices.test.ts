import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ENGLISH_NOTICES } from '../../src-main/contract/english/notices'
import { notice } from '../../src-main/contract/notice'
import { formatNotice, formatOf } from '../../src-main/contract/words'
import { savedNotice } from '../../src-main/core/store/saved-notices'

const namesIn = (elements) =>
  elements.flatMap(({ type, value, options = {} }) => [
    ...(type === 0 || value === undefined ? [] : [value]),
    ...Object.values(options).flatMap((branch) => namesIn(branch.value)),
  ])

test('every notice has the same values in both languages, but for the counts that only make an English plural', () => {
  for (const code of Object.keys(ENGLISH_NOTICES)) {
    const [english, chinese] = ['en', 'zh'].map((locale) => namesIn(formatOf(locale, code).getAst()))
    expect(english, code).toEqual(expect.arrayContaining(chinese))
    expect([...chinese, 'count'], code).toEqual(expect.arrayContaining(english))
  }
})

test('a name is never translated or divided, whatever it holds', async () => {
  await fc.assert(
    fc.property(fc.oneof(fc.string(), fc.constantFrom('Smith v. Jones.pdf', '{name}', "<b>it's</b>")), (name) => {
      expect(formatNotice('zh', notice('about', { name, reason: notice('file.empty') }))).toBe(`${name}：文件是空的。`)
    }),
  )
})

test.each([
  ['Smith v. Jones.pdf: The file is empty.', 'Smith v. Jones.pdf：文件是空的。'],
  ['Page 2 held text that had to be read by OCR, which can make mistakes.', '第 2 页有文字经文字识别读取，可能有误。'],
  ['A sentence that no version wrote.', 'A sentence that no version wrote.'],
])('"%s", saved as a sentence, reads the same in English and is translated', (saved, chinese) => {
  expect(['en', 'zh'].map((locale) => formatNotice(locale, savedNotice(saved)))).toEqual([saved, chinese])
})

test('anything that is saved in a notice’s place can be shown', async () => {
  const damaged = fc.record({ code: fc.constantFrom('about', 'later.code'), values: fc.jsonValue() })
  await fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), damaged), (saved) => {
      expect(formatNotice('zh', savedNotice(saved))).toBeTypeOf('string')
    }),
  )
})
