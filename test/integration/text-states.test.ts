import { degrees, PDFDocument, rgb, StandardFonts } from 'pdf-lib'
import { describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { fixture, read, textsOf } from '../support/read'

const asidesOf = ({ lines }) =>
  lines.flatMap(({ asides = [] }) => asides.map(({ state, text }) => [state, text.trim()]))

describe.each(['docx', 'doc', 'odt', 'rtf'])('a marked-up %s file', (kind) => {
  test('reads as it is printed', async () => {
    const document = await read('redline', fixture(`redline.${kind}`))
    expect(document.lines.map(({ text }) => text.replace('‑', '-').replace('μ', 'µ'))).toEqual([
      'The mooring fee is due within 21 days.',
      'The berth may be sublet.',
      'The deposit is £4,200^6 in all.',
      'Lead in the water stays under 10 µg a litre, at −2 °C to 30 °C, in the non-tidal basin.',
      '7. Storage',
      '7.1 Masts are stored free.',
      '7.2 Trailers are not.',
      'Length | Summer | Winter',
      'Dinghy | | 85',
    ])
    expect(asidesOf(document)).toEqual([
      ['struck', '14'],
      ['hidden', 'not'],
    ])
    expect(document.warnings).toEqual([])
  })
})

test('text that is not in force is neither found nor quoted, and the details count it', async () => {
  const { addFiles, ask, search, call } = await startCore()
  const [{ docId }] = await addFiles({ 'redline.docx': fixture('redline.docx') })
  expect((await ask('When is the mooring fee due?')).citations[0].quote).toContain('within 21 days')
  expect(await search('14')).toEqual([])
  expect((await call('library.view', { docId })).asides).toEqual(
    expect.arrayContaining([
      { state: 'struck', count: 1 },
      { state: 'hidden', count: 1 },
    ]),
  )
})

test.each([
  ['an element', '<p>Pay in <del>14</del><ins>21</ins> days.', 'Pay in 21 days.', 'deleted'],
  ['a style', '<p>Pay in <span style="text-decoration: line-through">14</span>21 days.', 'Pay in 21 days.', 'struck'],
  [
    'a style sheet',
    '<style>p .x{display:none}</style><p>Dogs are <i class=x>not </i>allowed.',
    'Dogs are allowed.',
    'hidden',
  ],
  ['a reading aid', '<p><ruby>東京<rt>とうきょう</rt></ruby>で払う。', '東京で払う。', 'reading'],
])('a web page sets text aside by %s', async (_, page, live, state) => {
  const document = await read('a.html', `<!doctype html>${page}`)
  expect(document.lines.map(({ text }) => text)).toEqual([live])
  expect(asidesOf(document).map(([found]) => found)).toEqual([state])
})

test('a form on a web page says what is ticked and chosen', async () => {
  const page = `<!doctype html><p><input type=checkbox checked> Water <input type=checkbox> Power
    <p>Term: <select><option>One year<option selected>Two years</select>`
  expect(await textsOf('a.html', page)).toEqual(['☑ Water ☐ Power', 'Term: Two years'])
})

test('every message of a mailbox is read', async () => {
  const message = (subject, body) =>
    `From office@example.org Mon Jan  5 10:00:00 2026\nFrom: office@example.org\nSubject: ${subject}\n\n${body}\n\n`
  expect(await textsOf('inbox', message('Offer', 'We offer 300.') + message('Reply', 'We accept 280.'))).toEqual(
    expect.arrayContaining(['We offer 300.', 'We accept 280.']),
  )
})

describe('in a PDF', () => {
  const SIZE = 12

  /** A page of ordinary text, on which `draw` then works. */
  async function pageWith(draw) {
    const pdf = await PDFDocument.create()
    const font = pdf.embedStandardFont(StandardFonts.Helvetica)
    const page = pdf.addPage([595, 842])
    const widthOf = (text) => [...text].reduce((sum, letter) => sum + font.widthOfTextAtSize(letter, SIZE), 0)
    const write = (text, options) => page.drawText(text, { x: 72, y: 640, size: SIZE, font, ...options })
    write('The harbour office lets berths by the year to the owners of small boats.', { y: 740 })
    write('Each berth comes with water and a locker on the quay.', { y: 700 })
    draw({ page, write, widthOf })
    return read('a.pdf', await pdf.save())
  }

  test('a word with a line through it is struck, and an underlined one is not', async () => {
    const document = await pageWith(({ page, write, widthOf }) => {
      write('The fee is due within 14 21 days.')
      const rule = (before, word, y) =>
        page.drawLine({ start: { x: 72 + widthOf(before), y }, end: { x: 72 + widthOf(before + word), y } })
      rule('The fee is due within ', '14', 644)
      rule('The fee is due within 14 ', '21', 638)
    })
    expect(document.lines.at(-1).text).toBe('The fee is due within 21 days.')
    expect(asidesOf(document)).toEqual([['struck', '14']])
  })

  test('text that is painted over is not read', async () => {
    const document = await pageWith(({ page, write, widthOf }) => {
      write('The gate code is 4711 for now.')
      const x = 71 + widthOf('The gate code is ')
      page.drawRectangle({ x, y: 636, width: widthOf('4711') + 2, height: 15, color: rgb(0, 0, 0) })
    })
    expect(document.lines.at(-1).text).not.toContain('4711')
    expect(asidesOf(document)).toEqual([['covered', '4711']])
  })

  test('a raised note number does not join a figure', async () => {
    const document = await pageWith(({ write, widthOf }) => {
      write('The deposit is 4,200')
      write('6', { x: 72 + widthOf('The deposit is 4,200'), y: 645, size: 7 })
      write('in all.', { x: 80 + widthOf('The deposit is 4,200') })
    })
    expect(document.lines.at(-1).text).toBe('The deposit is 4,200^6 in all.')
  })

  test('a watermark joins no sentence', async () => {
    const document = await pageWith(({ write }) =>
      write('SPECIMEN', { x: 120, y: 480, size: 70, rotate: degrees(45), color: rgb(0.85, 0.85, 0.85) }),
    )
    expect(document.lines.map(({ text }) => text).join(' ')).not.toContain('SPECIMEN')
    expect(asidesOf(document)).toEqual([['watermark', 'SPECIMEN']])
  })
})
