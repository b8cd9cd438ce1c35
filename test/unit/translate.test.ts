import { expect, test } from 'vitest'
import { CHINESE_MESSAGES } from '../../src-main/contract/chinese/messages'
import { CHINESE_WINDOW } from '../../src-main/contract/chinese/window'
import { translate, translateMessage } from '../../src-main/contract/translate'
import { phrasesIn } from '../support/phrases'

const CHINESE = { ...CHINESE_MESSAGES, ...CHINESE_WINDOW }
/** Names, keys, and text that is never shown in the window. */
const LEFT_AS_IT_IS =
  /^(?:Ollama|LlamaIndex|English|Mac|Markdown|Files|Application Support|Headers and footers|Pincite(?: core| backup \{\})?|Damaged library \{\})$|^(?:Cmd|Ctrl|Shift|What interest is|Instruct:|The quick grey|Comment)/

test('every phrase of the window has a Chinese translation', () => {
  const phrases = phrasesIn([
    'src-renderer/**/*.{ts,tsx}',
    'src-main/desktop/menu.ts',
    'src-main/contract/{commands,wording}.ts',
  ])
  const shown = phrases.filter(
    (text) => /^(?:[A-Z][a-z-]|(?:A|PDF) |(?:and )?\{\} [a-z]+(?: \{\})?$)/.test(text) && !LEFT_AS_IT_IS.test(text),
  )
  expect(shown.length).toBeGreaterThan(200)
  expect(shown.filter((text) => !(text in CHINESE))).toEqual([])
})

test('every message of the core has one too', () => {
  const notForTheWindow = [
    '**/prompts.ts',
    '**/language/**',
    '**/reply.ts',
    '**/finance-glossary.ts',
    '**/agent/**/!(serve).ts',
  ]
  const phrases = phrasesIn(
    ['src-main/{core,desktop}/**/*.ts', 'src-main/contract/{errors,methods}.ts'],
    notForTheWindow,
  )
  const shown = phrases.filter(
    (text) => /^(?:[A-Z][a-z]+:? |A |"?\{\}"? [a-z(])/.test(text) && /[a-z]{2}.* .*[a-z]{2}|[.]$/.test(text),
  )
  expect(shown.length).toBeGreaterThan(100)
  expect(shown.filter((text) => !(text in CHINESE) && !LEFT_AS_IT_IS.test(text))).toEqual([])
})

test('a translation uses each value of its phrase', () => {
  const valuesIn = (text) => new Set(text.match(/(?<=\{)\d(?=t?\})/g)).size
  expect(
    Object.entries(CHINESE).filter(([phrase, translation]) => phrase.split('{}').length - 1 !== valuesIn(translation)),
  ).toEqual([])
})

test('a finished message is translated with the messages inside it, and names stay as they are', () => {
  expect(translateMessage('zh', 'Settings: The file is empty.')).toBe('Settings：文件是空的。')
  expect(translateMessage('zh', 'Searching 1,200 documents')).toBe('正在搜索 1,200 份文档')
  expect(
    translateMessage('zh', 'The file is empty. Page 2 held text that had to be read by OCR, which can make mistakes.'),
  ).toBe('文件是空的。第 2 页有文字经文字识别读取，可能有误。')
  expect(translateMessage('zh', 'constructor')).toBe('constructor')
  expect(translate('en', 'Remove {}?', '$& {}')).toBe('Remove $& {}?')
})
