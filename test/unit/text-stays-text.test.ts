import { parse } from 'csv-parse/sync'
import * as fc from 'fast-check'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { gfm } from 'micromark-extension-gfm'
import { expect, test } from 'vitest'
import { inert } from '../../src-main/contract/inert'
import { toCsv } from '../../src-main/core/table/csv'
import { toMarkdown } from '../../src-main/core/text/document/markdown'
import { read } from '../support/read'

const textFrom = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 }).map((all) => all.join(''))

test('no cell starts as a formula, whatever hides the sign, also once the terminal has had it', async () => {
  const text = textFrom(
    '\u2066',
    '\u202e',
    '\u200b',
    '\ufeff',
    '\x1b[0m',
    '\x1b',
    '\x00',
    '\t',
    '\r',
    ' ',
    '=1',
    '＝1',
    '@x',
    '-2',
    'a',
  )
  await fc.assert(
    fc.property(text, (doc) => {
      const column = { question: doc, title: '', type: 'text' }
      const cell = { state: 'found', value: { text: doc }, clause: '', isEdited: true, sources: [{ quote: doc }] }
      const csv = toCsv({ columns: [column], rows: [{ doc, cells: [{ cell, column }] }] })
      const printed = csv.split('\r\n').map(inert).join('\r\n')
      for (const cell of [csv, printed].flatMap((form) => parse(form, { bom: true }).flat()))
        expect(cell).not.toMatch(/^[\s\p{C}]*[=＝+@-]/u)
    }),
    { numRuns: 1000 },
  )
})

function liveParts(markdown) {
  const visit = ({ type, children = [] }) => [
    ...(/^(?:html|image|link|definition)/.test(type) ? [type] : []),
    ...children.flatMap(visit),
  ]
  return visit(fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }))
}

test('no text of a document becomes HTML, a link or an image in Markdown, in any block and under any marks', async () => {
  const text = textFrom(
    '<img src=x>',
    '![a](x)',
    '[a]',
    '(x)',
    '[a]: x',
    '<',
    'b>',
    '!',
    '\\',
    '`',
    '```',
    '~~~',
    '|',
    '*',
    ' ',
    'a',
    '\x00',
  )
  const mark = fc.record({
    start: fc.nat(20),
    length: fc.integer({ min: 1, max: 20 }),
    style: fc.constantFrom('code', 'strong', 'math'),
  })
  const line = fc.tuple(text, fc.array(mark, { maxLength: 3 })).map(([text, marks]) => ({
    text,
    marks: marks
      .map(({ start, length, style }) => ({ start, end: Math.min(text.length, start + length), style }))
      .filter(({ start, end }) => start < end),
  }))
  const kind = fc.constantFrom('paragraph', 'heading', 'item', 'quote', 'table', 'code')
  await fc.assert(
    fc.property(kind, kind, fc.array(line, { minLength: 3, maxLength: 3 }), (first, second, lines) => {
      const markdown = toMarkdown(
        [
          { kind: first, first: 1, last: 2 },
          { kind: second, first: 3, last: 3 },
        ],
        lines,
      )
      expect(liveParts(markdown), markdown).toEqual([])
    }),
    { numRuns: 3000 },
  )
})

test('what a file has escaped stays escaped, and its code and prose stay as they are', async () => {
  const { blocks, lines } = await read(
    'a.md',
    'See \\<img src=x> and !\\[a\\](x), `<b>` and C:\\Users, where 1 < 2 [12].',
  )
  expect(toMarkdown(blocks, lines)).toBe('See \\<img src=x> and ![a\\](x), `<b>` and C:\\Users, where 1 < 2 [12].')
})
