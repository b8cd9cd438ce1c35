import { expect, test } from 'vitest'
import { CHINESE_WINDOW } from '../../src-main/contract/chinese/window'
import { translate } from '../../src-main/contract/translate'
import { phrasesIn } from '../support/phrases'

/** Names, keys, and text that is never shown in the window. */
const LEFT_AS_IT_IS =
  /^(?:Ollama|LlamaIndex|English|Mac|Markdown|Files|Application Support|Headers and footers|Pincite(?: core| backup \{\})?|Damaged library \{\})$|^(?:Cmd|Ctrl|Shift|What interest is|Instruct:|The quick grey|Comment)/

test('every phrase of the window has a Chinese translation', () => {
  const phrases = phrasesIn([
    'src-renderer/**/*.{ts,tsx}',
    'src-main/desktop/menu.ts',
    'src-main/contract/{commands,wording,cell-wording}.ts',
  ])
  const shown = phrases.filter(
    (text) => /^(?:[A-Z][a-z-]|(?:A|PDF) |(?:and )?\{\} [a-z]+(?: \{\})?$)/.test(text) && !LEFT_AS_IT_IS.test(text),
  )
  expect(shown.length).toBeGreaterThan(200)
  expect(shown.filter((text) => !(text in CHINESE_WINDOW))).toEqual([])
})

test('no translation is left without its phrase', () => {
  const phrases = phrasesIn(['src-renderer/**/*.{ts,tsx}', 'src-main/**/*.ts'], ['**/chinese/**'])
  expect(Object.keys(CHINESE_WINDOW).filter((phrase) => !phrases.includes(phrase))).toEqual([])
})

test('a translation uses each value of its phrase', () => {
  const valuesIn = (text) => new Set(text.match(/(?<=\{)\d(?=t?\})/g)).size
  expect(
    Object.entries(CHINESE_WINDOW).filter(
      ([phrase, translation]) => phrase.split('{}').length - 1 !== valuesIn(translation),
    ),
  ).toEqual([])
})

test('a value stays as it is', () => {
  expect(translate('en', 'Remove {}?', '$& {}')).toBe('Remove $& {}?')
  expect(translate('zh', 'constructor')).toBe('constructor')
})
