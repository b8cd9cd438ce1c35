import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { degrees, PDFDocument } from 'pdf-lib'
import { describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { read as readFile } from '../support/read'
import { FILLER, PAGE, typeset, wordsUnder } from '../support/typeset'
import { SAMPLE_PDF } from '../support/workspace'

const read = (bytes) => readFile('a.pdf', bytes)
const kindOf = ({ blocks }, line) => blocks.find(({ first, last }) => line.n >= first && line.n <= last).kind

test("a line's boxes hold its words and no others, and no word is lost", async () => {
  const paragraphs = fc.array(fc.lorem({ mode: 'sentences', maxCount: 25 }), { minLength: 3, maxLength: 12 })
  await fc.assert(
    fc.asyncProperty(paragraphs, async (written) => {
      const { bytes, words } = await typeset(written)
      const { lines } = await read(bytes)
      for (const line of lines) expect(wordsUnder(words, line.boxes)).toBe(line.text)
      expect(lines.map((line) => line.text).join(' ')).toBe(written.join(' '))
    }),
    { numRuns: 15 },
  )
})

test('a sentence that crosses a page is one line, without the header and page number between', async () => {
  const sentence = `The keeper must ${'walk the long road and '.repeat(14)}lock the gate.`
  const { bytes, words } = await typeset([...FILLER.slice(0, 28), sentence, ...FILLER], { header: 'Park rules' })
  const document = await read(bytes)
  const line = document.lines.find(({ text }) => text === sentence)
  expect(new Set(line.boxes.map((box) => box.page))).toEqual(new Set([1, 2]))
  expect(wordsUnder(words, line.boxes)).toBe(sentence)
  const furniture = document.lines.filter((other) => kindOf(document, other) === 'furniture').map(({ text }) => text)
  expect(furniture).toEqual(['1', 'Park rules', '2', 'Park rules', '3'])
})

test('headings and table rows are lines of their own', async () => {
  const document = await read(readFileSync(SAMPLE_PDF))
  const line = (text) => document.lines.find((candidate) => candidate.text === text)
  expect(kindOf(document, line('4. Payment'))).toBe('heading')
  expect(line('Single origin | 26.00 | 27.30').cells).toEqual(['Single origin', '26.00', '27.30'])
})

test('boxes are on the page as it is displayed, cropped and rotated', async () => {
  const pdf = await PDFDocument.create()
  const page = pdf.addPage([PAGE.width, PAGE.height])
  page.setCropBox(50, 100, 500, 700)
  page.setRotation(degrees(90))
  page.drawText('Turned a quarter to the right.', { x: 250, y: 400, size: 12, rotate: degrees(90) })
  const [box] = (await read(Buffer.from(await pdf.save()))).lines[0].boxes
  expect(box.x).toBeCloseTo(400 - 100, -1)
  expect(box.y + box.height).toBeCloseTo(250 - 50, -1)
})

test('says of each page whether it has text', async () => {
  const { pages } = await read((await typeset(['First page.', '\f', '\f', 'Third page.'])).bytes)
  expect(pages.map((page) => page.read)).toEqual(['text', 'empty', 'text'])
})

describe('text at the edge of each page', () => {
  const quotesFor = async ({ search }, text) => (await search(text)).map(({ quote }) => quote).join(' ')

  test.each([2, 5, 25])('is found on every one of %i invoices', async (count) => {
    const core = await startCore()
    const invoices = Array.from({ length: count }, (_, i) => [
      `Invoice number ${7001 + i}`,
      ...FILLER.slice(i, i + 4),
      `Total due: $${480 + i}`,
    ])
    await core.addFiles({
      'invoices.pdf': (await typeset(invoices.flatMap((lines) => ['\f', ...lines]).slice(1))).bytes,
    })
    for (const i of [0, count - 1]) {
      expect(await quotesFor(core, `${7001 + i}`)).toContain(`Invoice number ${7001 + i}`)
      expect(await quotesFor(core, `${480 + i}`)).toContain(`Total due: $${480 + i}`)
    }
  })

  test('is a running header if it counts the pages out of their total', async () => {
    const pages = [0, 1, 2, 3, 4].flatMap((i) => ['\f', ...FILLER.slice(4 * i, 4 * i + 4)]).slice(1)
    const pdf = await PDFDocument.load((await typeset(pages)).bytes)
    for (const [i, page] of pdf.getPages().entries()) {
      page.drawText('Park rules', { x: PAGE.margin, y: PAGE.height - 40, size: 11.5 })
      page.drawText(`${i + 1} / 5`, { x: PAGE.width - 2 * PAGE.margin, y: PAGE.height - 40, size: 11.5 })
    }
    const document = await read(Buffer.from(await pdf.save()))
    const headers = document.lines.filter(({ text }) => text.includes('Park rules'))
    expect(headers.map((line) => kindOf(document, line))).toEqual(['paragraph', ...Array(4).fill('furniture')])
  })

  test('is found once if it is a running header', async () => {
    const core = await startCore()
    const pages = [0, 1, 2, 3].flatMap((i) => ['\f', ...FILLER.slice(4 * i, 4 * i + 4)]).slice(1)
    await core.addFiles({ 'long.pdf': (await typeset(pages, { header: 'Invoice number 7001' })).bytes })
    expect(await core.search('7001')).toMatchObject([{ page: 1 }])
  })
})
