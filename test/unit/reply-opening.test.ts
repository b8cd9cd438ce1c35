import { expect, test } from 'vitest'
import { emptyThoughtLeftOut, PROBE } from '../../src-main/core/models/llama/reply-opening'

const EMPTY = '<think>\n\n</think>\n'
const wrapped = `<user>${PROBE}</user><model>`
const templateOpening = (text) =>
  `{% for m in messages %}<user>{{ m.content }}</user>{% endfor %}{% if add_generation_prompt %}<model>${text}{% endif %}`

test.each([
  ['is always there', EMPTY],
  ['is there when thinking is off', `{% if not enable_thinking %}${EMPTY}{% endif %}`],
])('an empty thought that %s is restored, once', (_name, opening) => {
  expect(emptyThoughtLeftOut(templateOpening(opening), wrapped)).toBe(EMPTY)
  expect(emptyThoughtLeftOut(templateOpening(opening), wrapped + EMPTY)).toBe('')
})

test.each([
  ['opens no thought', templateOpening('')],
  ['leaves a thought open', templateOpening('<think>\n')],
  ['cannot be rendered', '{% if'],
  ['is missing', undefined],
])('nothing is added where the template %s', (_name, template) => {
  expect(emptyThoughtLeftOut(template, wrapped)).toBe('')
})
