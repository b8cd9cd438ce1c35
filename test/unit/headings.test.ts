import { expect, test } from 'vitest'
import { reviewHeadings } from '../../src-main/core/formats/pdf/headings'
import { typeOf } from '../../src-main/core/formats/pdf/type'

const row = (text, y, size = 10) =>
  text.split(' ').map((word, i) => ({
    text: word,
    font: 'Serif',
    size,
    upright: true,
    run: y,
    box: { page: 1, x: 70 + 45 * i, y, width: 40, height: size },
  }))
const paragraph = (...given) => ({ kind: 'paragraph', words: row(...given) })
const BODY = paragraph('The company owns its head office and leases all of its shops and warehouses.', 300)
const reviewed = (...blocks) =>
  reviewHeadings([[...blocks, BODY]], typeOf(BODY.words))[0]
    .slice(0, -1)
    .map(({ kind, words }) => `${kind}: ${words.map(({ text }) => text).join(' ')}`)

test('two headings with one line between them stay apart', () => {
  const merged = { kind: 'heading', level: 1, words: [...row('Open Comments', 200, 14), ...row('Properties', 260, 14)] }
  expect(reviewed(merged, paragraph('None.', 225))).toEqual([
    'heading: Open Comments',
    'paragraph: None.',
    'heading: Properties',
  ])
})

test('a running link to the contents does not make a page a table of contents', () => {
  const link = { kind: 'furniture', words: row('Table of Contents', 20) }
  expect(reviewed(link, paragraph('See the notes.', 150), paragraph('Balance Sheets', 200, 16))).toContain(
    'heading: Balance Sheets',
  )
})
