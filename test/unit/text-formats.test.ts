import * as fc from 'fast-check'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { decodeText } from '../../src-main/core/formats/decode'
import { readMarkdown } from '../../src-main/core/formats/markdown'
import { readPlainText } from '../../src-main/core/formats/plain-text'
import { toMarkdown } from '../../src-main/core/text/document/markdown'

const texts = ({ lines }) => lines.map((line) => line.text)
const bare = (text) => text.replace(/\s/g, '')

describe('Markdown', () => {
  const source =
    '# Lease\n\nRent is **due monthly**. It is `fixed`.\n\n1. First\n    - Nested\n\n| Room | Rent |\n| --- | --- |\n| A | 900 |'

  test('becomes headings, sentences, items and rows', () => {
    expect(texts(readMarkdown(source))).toEqual([
      'Lease',
      'Rent is due monthly.',
      'It is fixed.',
      'First',
      'Nested',
      'Room | Rent',
      'A | 900',
    ])
  })

  test('is printed again as it was', () => {
    const { blocks, lines } = readMarkdown(source)
    expect(toMarkdown(blocks, lines)).toBe(source)
  })

  test('keeps the words of links, images and HTML, and none of their addresses', () => {
    const content = readMarkdown(
      'See [the terms](http://127.0.0.1/t) and ![a chart](http://127.0.0.1/c.png) for <b>your</b> <name>.',
    )
    expect(texts(content)).toEqual(['See the terms and a chart for your <name>.'])
  })

  test('joins wrapped Chinese without a space', () => {
    expect(texts(readMarkdown('租金按月\n支付。押金另计。'))).toEqual(['租金按月支付。', '押金另计。'])
  })

  test('does not take front matter for a heading', () => {
    expect(readMarkdown('---\ntitle: Notes\n---\nBody.').blocks.map(({ kind }) => kind)).toEqual(['code', 'paragraph'])
  })
})

describe('plain text', () => {
  test('joins hard-wrapped lines, and keeps short lines and rows apart', () => {
    const text =
      'Notice\n======\nThe tenant shall keep the premises in good repair during\nthe term. Pets are allowed.\n\nMonday 9-5\nTuesday 9-1\nitem,price,count\npen,2,10'
    expect(texts(readPlainText(text))).toEqual([
      'Notice',
      'The tenant shall keep the premises in good repair during the term.',
      'Pets are allowed.',
      'Monday 9-5',
      'Tuesday 9-1',
      'item,price,count',
      'pen,2,10',
    ])
  })

  test("each line's offsets hold exactly its text", async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'grapheme' }),
      fc.lorem({ mode: 'sentences' }),
      fc.constantFrom('\n', '\n\n', '。'),
    )
    await fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join('')
        for (const line of readPlainText(text).lines) expect(bare(text.slice(...line.offsets))).toBe(bare(line.text))
      }),
    )
  })
})

describe('decoding', () => {
  const chinese = '租赁期限为三年。承租人应当在每月的第一天支付租金，逾期支付的，应当按照合同的约定承担违约责任。'
  test.each([
    ['utf-8', chinese, { addBOM: true }],
    ['utf-16le', chinese, { addBOM: true }],
    ['utf-16be', 'Rent is due monthly.', {}],
    ['gb18030', chinese, {}],
    ['big5', '租賃期限為三年。承租人應當在每月的第一天支付租金，逾期支付的，應當按照合同的約定承擔違約責任。', {}],
    ['shift_jis', '契約の期間は三年とします。借主は毎月の初めに家賃を支払うものとします。', {}],
    ['euc-kr', '임대 기간은 삼 년으로 한다. 임차인은 매월 초에 임대료를 지급하여야 한다.', {}],
    ['windows-1251', 'Арендатор обязан вносить плату в начале каждого месяца по условиям настоящего договора.', {}],
    ['windows-1252', 'Die Miete für die Geschäftsräume beträgt 900 € und ist am ersten Tag des Monats fällig.', {}],
  ])('reads %s', (encoding, text, options) => {
    expect(decodeText(iconv.encode(text, encoding, options)).text).toBe(text)
  })

  test('gives every kind of line end one form', () => {
    expect(decodeText(Buffer.from('a\r\nb\rc\n')).text).toBe('a\nb\nc\n')
  })

  test('a stray byte in UTF-8 is warned of, and choosing the encoding reads the rest', () => {
    const bytes = Buffer.concat([Buffer.from(chinese), Buffer.from([0xff])])
    expect(decodeText(bytes).warnings).not.toEqual([])
    const { text, warnings } = decodeText(bytes, 'utf-8')
    expect(text).toContain(chinese)
    expect(warnings).toEqual([{ code: 'file.badCharacters', values: { encoding: 'utf-8' } }])
  })
})
