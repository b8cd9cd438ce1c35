import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PDFDocument } from 'pdf-lib'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { startCore } from '../support/core'
import { fixture, read, textsOf } from '../support/read'
import { pictureOf, scanOf } from '../support/scan'
import { PAGE, typeset, wordsUnder } from '../support/typeset'
import { ROOT } from '../support/workspace'

const SENTENCES = [
  'The keeper must lock the north gate at dusk.',
  'Visitors pay 14 euros for a ticket.',
  'Dogs stay on a lead near the pond.',
]
const { bytes, words } = await typeset([SENTENCES.join(' ')])
const upright = await pictureOf(bytes)

test.each([
  ['a scan with only a watermark', () => scanOf(upright, { watermark: 'CONFIDENTIAL' })],
  [
    'a scan under a garbage text layer',
    () => scanOf(upright, { hidden: Array(12).fill('Wkh#nhhshu$ pxvw%orfn* wkh#qruwk$ jdwh+dw=gxvn') }),
  ],
  ['a PNG', () => upright],
  [
    'a JPEG that its camera held sideways',
    async () =>
      sharp(await pictureOf(bytes, 270))
        .withMetadata({ orientation: 6, density: 150 })
        .jpeg()
        .toBuffer(),
  ],
])('%s is read by OCR, with boxes on its words', async (_, make) => {
  const { lines, pages, warnings } = await read('scan', await make())
  expect(lines.map(({ text }) => text)).toEqual(SENTENCES)
  expect(lines.map(({ boxes }) => wordsUnder(words, boxes))).toEqual(SENTENCES)
  expect([pages[0].read, warnings]).toEqual(['ocr', [expect.stringContaining('OCR')]])
})

test('a sideways scan is read, and its boxes lie sideways too', async () => {
  const { lines } = await read('scan.pdf', await scanOf(await pictureOf(bytes, 90)))
  const turned = words.map((word) => ({ ...word, x: PAGE.height - word.y, y: word.x }))
  expect(lines.map(({ boxes }) => wordsUnder(turned, boxes))).toEqual(SENTENCES)
})

test('a sound hidden text layer is used as it is', async () => {
  const hidden = Array.from({ length: 12 }, (_, i) => `Row ${i} of the earlier reading is here.`)
  const { lines, warnings } = await read('scan.pdf', await scanOf(upright, { hidden }))
  expect([lines.map(({ text }) => text), warnings]).toEqual([hidden, []])
})

test('Chinese is read from a WebP, and each page of a TIFF is a page', async () => {
  expect(
    await textsOf(
      'a',
      await sharp(await pictureOf(fixture('chinese.pdf')))
        .webp()
        .toBuffer(),
    ),
  ).toContain('本合同自双方签字之日起生效。')
  const white = await sharp(upright).linear(0, 255).toBuffer()
  const { pages, lines } = await read(
    'a',
    await sharp([white, upright], { join: { animated: true } })
      .tiff({ compression: 'lzw' })
      .toBuffer(),
  )
  expect([pages.map((page) => page.read), lines[0].page]).toEqual([['empty', 'ocr'], 2])
})

test('a picture without words is said to be unread, in the library and in every answer', async () => {
  const pixels = Buffer.from(Array.from({ length: 256 * 351 }, (_, i) => i % 256))
  const { addFiles, ask, call } = await startCore()
  const [{ docId, warnings }] = await addFiles({
    'sky.png': await sharp(pixels, { raw: { width: 256, height: 351, channels: 1 } })
      .png()
      .toBuffer(),
  })
  expect(warnings).toEqual([expect.stringMatching(/^Page 1 could not be read/)])
  expect((await ask('Is there a break clause?')).coverage.leftOut.join()).toContain('could not be read')
  expect(readFileSync((await call('library.storedPdf', { docId })).path, 'latin1')).toMatch(/^%PDF/)
})

test('vertical and right-to-left text is in reading order, with boxes where it is printed', async () => {
  const vertical = await read('a.pdf', fixture('vertical.pdf'))
  expect(vertical.lines[0].text).toBe('家賃は毎月末日までに支払う。')
  const [column] = vertical.lines[0].boxes
  expect(column.height).toBeGreaterThan(8 * column.width)
  expect(column.x).toBeGreaterThan(300)

  const { lines } = await read('a.pdf', fixture('arabic.pdf'))
  expect(lines.map(({ text }) => text)).toEqual([
    'يدفع المستأجر الإيجار خلال 30 يوما من استلام الفاتورة في مكتب المالك.',
    'لا يجوز تأجير المحل للغير.',
  ])
  expect(lines[1].boxes[0].x).toBeLessThan(lines[0].boxes.at(-1).x)
})

test('a filled form gives its values beside their labels', async () => {
  const pdf = await PDFDocument.create()
  const page = pdf.addPage()
  page.drawText('Name of the applicant:', { x: 50, y: 700, size: 11 })
  page.drawText('Wants a parking space', { x: 70, y: 650, size: 11 })
  const field = pdf.getForm().createTextField('name')
  field.setText('Harbour Bakery')
  field.addToPage(page, { x: 170, y: 695, width: 200, height: 18 })
  const box = pdf.getForm().createCheckBox('parking')
  box.addToPage(page, { x: 50, y: 648, width: 12, height: 12 })
  box.check()
  expect((await textsOf('a.pdf', await pdf.save())).join('\n')).toMatch(
    /applicant: (\| )?Harbour Bakery\s☑ (\| )?Wants a parking space/,
  )
})

test('an OCR language is added from a file and used; other files are refused', async () => {
  const { call, file, addFiles } = await startCore()
  const data = readFileSync(join(ROOT, 'out', 'cli', 'ocr', 'eng.traineddata.gz'))
  await expect(call('ocr.add', { path: file('deu.traineddata', 'x'.repeat(5000)) })).rejects.toThrow(
    /not language data/,
  )
  expect(await call('ocr.add', { path: file('enm.traineddata.gz', data) })).toEqual({ code: 'enm' })
  expect(await call('ocr.list')).toContainEqual({ code: 'enm', bundled: false })
  expect(await addFiles({ 'a.png': upright })).toMatchObject([{ warnings: [expect.stringContaining('by OCR')] }])
  await call('ocr.remove', { code: 'enm' })
  expect(await call('ocr.list')).toHaveLength(2)
})

test('an answer warns of OCR if it rests on a scanned page, or finds nothing', async () => {
  const pdf = await PDFDocument.load(await scanOf(upright))
  const typed = await PDFDocument.load((await typeset(['The kiosk sells lemonade on Sundays.'])).bytes)
  pdf.addPage((await pdf.copyPages(typed, [0]))[0])
  const { addFiles, ask } = await startCore()
  await addFiles({ 'park.pdf': Buffer.from(await pdf.save()) })
  const warned = async (question) => (await ask(question)).coverage.leftOut.join().includes('OCR')
  expect(await warned('What do visitors pay for a ticket?')).toBe(true)
  expect(await warned('Who owns the zeppelin hangar?')).toBe(true)
  expect(await warned('When does the kiosk sell lemonade?')).toBe(false)
})
