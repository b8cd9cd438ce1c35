import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startCore } from '../support/core'
import { BIBTEX, PAPERS } from '../support/papers'
import { typeset } from '../support/typeset'
import { SAMPLE_PDF } from '../support/workspace'

const RIS = `TY  - JOUR\r\nTI  - Swarming of bees in cold springs\r\nAU  - Quill, Ada\r\nAU  - van Reed, Bo\r\nPY  - 2021\r\nER  - \r\n
TY  - BOOK\r\nTI  - Cider\r\nAU  - Müller, Jo\r\nPY  - 2019\r\nDO  - 10.5555/cider.42\r\nER  - \r\n
TY  - GEN\r\nTI  - Waterfowl\r\nPY  - 2020\r\nL1  - files/7/ducks.md\r\nER  - \r\n`
const CSL = JSON.stringify([
  { type: 'article-journal', title: 'Swarming of bees in cold springs', issued: { 'date-parts': [['2021', 4]] } },
  {
    type: 'book',
    title: 'Cider',
    DOI: 'https://doi.org/10.5555/cider.42',
    issued: { 'date-parts': [[2019]] },
    author: 'not a list',
  },
  { title: 'Ducks', issued: { 'date-parts': [[2020]] } },
])

async function withPapers(entries = BIBTEX) {
  const core = await startCore()
  await core.addFiles(PAPERS)
  const imported = await core.call('references.import', { path: core.file('export.txt', entries) })
  const cite = async (doc, text, style) =>
    core.call('references.cite', { spans: [await core.call('library.select', { doc, text })], style })
  return { ...core, imported, cite }
}

test.each([
  ['BibTeX', BIBTEX],
  ['RIS', RIS],
  ['CSL-JSON', CSL],
])('entries in %s find their documents by title, DOI and file', async (_format, entries) => {
  const { call } = await withPapers(entries)
  expect((await call('library.list')).map(({ doc, paper }) => [doc, paper.year])).toEqual([
    ['ducks.md', 2020],
    ['scan01.md', 2021],
    ['scan02.md', 2019],
  ])
})

test('an entry that fits nothing is named, two that fit one document give it neither, and a bad file says so', async () => {
  const { imported, call, file } = await withPapers()
  expect(imported.unmatched).toEqual(['Something Else Entirely'])
  const take = (content) => call('references.import', { path: file('more.bib', content) })
  expect((await take('@misc{a, title={One}, file={ducks.md}} @misc{b, title={Two}, file={ducks.md}}')).matched).toEqual(
    [],
  )
  await expect(take('https://example.org/a.bib')).rejects.toThrow('holds no BibTeX')
  await expect(take('@article{a, title = {Unclosed')).rejects.toThrow('could not be read')
})

test('each style cites the place, with a bibliography', async () => {
  const { cite, call, add } = await withPapers()
  expect(await cite('scan02.md', 'rests', 'apa')).toEqual({
    citations: ['(Müller, 2019)'],
    bibliography: ['Müller, J. (2019). Cider. Orchard Press. https://doi.org/10.5555/CIDER.42'],
  })
  await add(SAMPLE_PDF)
  await call('references.set', {
    doc: 'supply-agreement.pdf',
    reference: { title: 'Supply Agreement', year: 2024, authors: [] },
  })
  const cited = async (style) => (await cite('supply-agreement.pdf', 'Late payments bear', style)).citations[0]
  expect([await cited(), await cited('legal')]).toEqual([
    'supply-agreement.pdf, p. 1, §4.2',
    'Supply Agreement, § 4.2, at 1 (2024)',
  ])
  await call('references.set', { doc: 'supply-agreement.pdf', reference: { authors: ['Ada Quill', 'van Reed, Bo'] } })
  await call('references.style', { style: 'apa' })
  expect([await cited(), await cited('harvard')]).toEqual([
    '(Quill & van Reed, 2024, p. 1)',
    '(Quill and van Reed, 2024, p. 1)',
  ])
})

test('two works of one author and year are told apart, in a chat’s export too', async () => {
  const { call, ask } = await withPapers()
  for (const doc of ['ducks.md', 'scan02.md'])
    await call('references.set', { doc, reference: { authors: ['Ada Quill'], year: 2020 } })
  for (const question of ['Where do ducks nest?', 'How long does cider rest?']) await ask(question, { chat: 'c' })
  const markdown = Buffer.from(
    (await call('chats.export', { id: 'c', format: 'markdown', style: 'apa' })).base64,
    'base64',
  ).toString()
  expect(markdown).toMatch(
    /\(Quill, 2020b\): “Ducks.*\(Quill, 2020a\): “Cider.*## References\n\nQuill, A\. \(2020a\)\. Cider.*\(2020b\)\. Waterfowl/s,
  )
})

test('a citation gives the number that is printed on the page', async () => {
  const { addFiles, cite, call } = await withPapers()
  const pages = ['Apples ripen.', 'Bees swarm.', 'Pears fall.', 'Plums split.'].flatMap((text) => ['\f', text]).slice(1)
  await addFiles({ 'offprint.pdf': (await typeset(pages, { header: 'Hive Letters', firstPage: 101 })).bytes })
  await call('references.set', { doc: 'offprint.pdf', reference: { authors: ['Ada Quill'], year: 2021 } })
  expect((await cite('offprint.pdf', 'Pears', 'apa')).citations).toEqual(['(Quill, 2021, p. 103)'])
})

test('a correction keeps the rest of an entry, outlasts a new version and a restore, and can be taken back', async () => {
  const { call, addFiles, folder } = await withPapers()
  await call('references.set', { doc: 'scan01.md', reference: { year: 2022 } })
  await addFiles({ 'scan01.md': `${PAPERS['scan01.md']}\nMore.` })
  const { path } = await call('data.backup', { path: join(folder, 'backups') })
  await call('data.erase')
  await call('data.restore', { path })
  expect(await call('references.bibliography', { docs: ['scan01.md'] })).toEqual([
    expect.stringMatching(
      /^Quill, A\., & van Reed, B\. \(2022\)\. Swarming of Bees in Cold Springs\. Hive Letters, 12, 101–109\.$/,
    ),
  ])
  expect(await call('references.set', { doc: 'scan01.md', reference: null })).toMatchObject({
    year: null,
    authors: [],
  })
})
