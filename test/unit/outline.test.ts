import { expect, test } from 'vitest'
import { placesOf } from '../../src-main/core/text/document/sections'
import { referencesIn } from '../../src-main/core/text/outline/references'
import { startCore } from '../support/core'
import { read } from '../support/read'
import { typeset } from '../support/typeset'

const WRAPPED = `                         BERTH AGREEMENT

1. Berth. The Harbour lets the berth to the Owner for one year, on
the terms that follow, and keeps the pontoon in good repair.

2. Fees. The Owner shall pay:

   (a) the mooring fee, on the first day of each quarter of the
year, by bank transfer; and

   (b) the cost of power, as metered.

3. Ending. Either party may end this agreement on notice given under
Section 2(a) or as Exhibit A provides.

                            EXHIBIT A

1. Notices go to the harbour office, in writing, and take effect on
the second working day after they are sent.

2. A notice by email needs no signature.
`

test('each line of a hard-wrapped contract is whole, and knows its clause and its lead-in', async () => {
  const content = await read('a.txt', WRAPPED)
  const places = placesOf(content)
  function placeOf(words) {
    const { n } = content.lines.find(({ text }) => text.includes(words))
    const { section, needs } = places[content.blocks.findIndex(({ last }) => last >= n)]
    return [section, needs.map((need) => content.lines[need - 1].text)]
  }
  expect(placeOf('for one year, on the terms')).toEqual(['§1', []])
  expect(placeOf('quarter of the year')).toEqual(['§2(a)', [expect.stringContaining('The Owner shall pay:')]])
  expect(placeOf('Either party')).toEqual(['§3', []])
  expect(placeOf('Notices go')).toEqual(['Exhibit A, §1', []])
})

test.each([
  ['as Section 13(c) and Exhibit F provide', ['§13(c)', 'Exhibit F']],
  ['under clauses 4.1 and 4.2', ['§4.1', '§4.2']],
  ['paragraph 2 of Schedule 3', ['Schedule 3, §2', 'Schedule 3']],
  ['Section 5 of the Harbours Act', []],
  ['依照第十二条处理', ['第十二条']],
])('"%s" refers to %j', (text, targets) => {
  expect(referencesIn(text)).toEqual(targets)
})

test('a citation into a text file gives its clause, or else its line', async () => {
  const { addFiles, ask } = await startCore()
  await addFiles({ 'berth.txt': WRAPPED, 'log.txt': 'Calm all day.\n\nThe crane was greased on Friday.\n' })
  expect((await ask('Who keeps the pontoon in repair?')).citations[0].section).toBe('§1')
  expect((await ask('When was the crane greased?')).citations[0].section).toBe('line 3')
})

test('a paper gives its title, authors, year and DOI, and a letter gives none', async () => {
  const body = 'We counted the nests on nine islands in each spring, and weighed every chick that we could reach. '
  const paper = await typeset([
    '# Nesting of Terns on Tidal Islands',
    'First Author, Second Author and Third Author',
    'Published 12 March 2021. https://doi.org/10.5555/terns.2021.07',
    '## Abstract',
    body.repeat(6),
  ])
  expect((await read('a.pdf', paper.bytes)).paper).toEqual({
    title: 'Nesting of Terns on Tidal Islands',
    authors: ['First Author', 'Second Author', 'Third Author'],
    year: 2021,
    doi: '10.5555/terns.2021.07',
  })
  const letter = await typeset(['# Notice of Works', 'Harbour Office', body])
  expect((await read('b.pdf', letter.bytes)).paper?.authors ?? []).toEqual([])
})
