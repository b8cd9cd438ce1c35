import * as xlsx from '@e965/xlsx'
import { stringify } from 'csv-stringify/sync'
import * as fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { startCore } from '../support/core'
import { read, textsOf } from '../support/read'

const ROWS = ['Item | Note | Price', 'Item: Café | Note: dark, strong | Price: 12', 'Item: Tea | Price: 7']

test.each([
  ['commas', 'Item,Note,Price\nCafé,"dark, strong",12\nTea,,7'],
  ['semicolons', 'Item;Note;Price\r\nCafé;dark, strong;12\r\nTea;;7\r\n'],
  ['tabs', 'Item\tNote\tPrice\rCafé\tdark, strong\t12\rTea\t\t7'],
  ['a declared separator', 'sep=|\nItem|Note|Price\nCafé|dark, strong|12\nTea||7'],
  ['empty rows and columns', ',,,\n,Item,Note,Price,\n\n,Café,"dark, strong",12,\n,,,\n,Tea,,7,'],
  ['a quoted line break', 'Item, Note, Price\nCafé, "dark,\nstrong", 12\nTea, , 7'],
  ['UTF-16', iconv.encode('Item\tNote\tPrice\nCafé\tdark, strong\t12\nTea\t\t7', 'utf16')],
])('a table saved with %s gives the same rows', async (_, content) => {
  const { lines, warnings } = await read('prices.csv', content)
  expect([lines.map(({ text }) => text), warnings]).toEqual([ROWS, []])
})

test('a table in a code page gives the same rows, and one accent is too little to be sure of which', async () => {
  const { lines, warnings } = await read(
    'a.csv',
    iconv.encode('Item,Note,Price\nCafé,"dark, strong",12\nTea,,7', 'cp1252'),
  )
  expect([lines.map(({ text }) => text), warnings]).toEqual([ROWS, [expect.stringContaining('guess')]])
})

test('title rows stand apart, and a decimal comma is one value that search finds', async () => {
  const { addFiles, search, ask } = await startCore()
  await addFiles({ prices: 'Price list, spring\n\nItem;Price\nCoffee;12,50\nTea;7,25\nMilk;1,10' })
  expect(await search('7.25')).toHaveLength(1)
  expect((await ask('What is the price of tea?')).citations.at(-1)).toMatchObject({
    quote: 'Item: Tea | Price: 7,25',
    section: 'row 5',
  })
})

test('any cells come back as they were written, under any separator', async () => {
  const cell = fc.stringMatching(/^[a-z][a-z,;"| ]{0,6}[a-z]$/).filter((text) => !text.includes('  '))
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(cell, cell, cell), { minLength: 2, maxLength: 6 }),
      fc.constantFrom(',', ';', '\t'),
      async (rows, delimiter) => {
        const all = [['A', 'B', 'C'], ...rows]
        expect((await read('a.csv', stringify(all, { delimiter }))).lines.map(({ cells }) => cells)).toEqual(all)
      },
    ),
  )
})

test('prose with a comma in each row is no table', async () => {
  expect((await read('a.txt', 'Well, it rained.\nThen, it snowed.\nLater, it cleared.')).format).toBe('text')
})

test.each(['xlsx', 'xls'])(
  'every sheet of an %s is read as displayed, and cited by sheet and row',
  async (bookType) => {
    const book = xlsx.utils.book_new()
    const sales = xlsx.utils.aoa_to_sheet([
      ['In euros'],
      [],
      ['Region', 'Share', 'Due', 'Id'],
      ['North', { t: 'n', v: 0.125, z: '0.0%' }, { t: 'n', v: 46082, z: 'd mmm yyyy' }, 1234567890123],
    ])
    xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet([['Nothing here']]), 'Cover')
    xlsx.utils.book_append_sheet(book, sales, '销售')
    const { addFiles, ask } = await startCore()
    await addFiles({ 'sales.csv': xlsx.write(book, { type: 'buffer', bookType }) })
    const { citations } = await ask('What share has the North region?')
    expect(citations.map(({ section, quote }) => [section, quote])).toContainEqual([
      '销售, row 4',
      'Region: North | Share: 12.5% | Due: 1 Mar 2026 | Id: 1234567890123',
    ])
    expect(citations.map(({ quote }) => quote).join()).toContain('In euros')
  },
)

test('a header of two rows names each column with both', async () => {
  const sheet = xlsx.utils.aoa_to_sheet([
    ['Shop', 'Sales', ''],
    ['', 'Cash', 'Card'],
    ['Pier', 5, 6],
  ])
  sheet['!merges'] = ['A1:A2', 'B1:C1'].map(xlsx.utils.decode_range)
  expect(await textsOf('a', xlsx.write(xlsx.utils.book_new(sheet), { type: 'buffer' }))).toContain(
    'Shop: Pier | Sales Cash: 5 | Sales Card: 6',
  )
})

test.each([
  ['gb18030', '姓名,城市\n张伟,北京'],
  ['big5', '租金按月支付，押金為兩個月。'],
  ['shift_jis', '家賃は毎月支払う。'],
  ['euc-kr', '임대료는 매월 지급한다.'],
  ['windows-1251', 'Аренда оплачивается ежемесячно.'],
  ['windows-1252', 'Die Größe kostet 5 €.'],
])('a short text in %s is decoded', async (encoding, text) => {
  const { lines } = await read('a.txt', iconv.encode(text, encoding))
  expect(lines.map((line) => line.text).join('\n')).toBe(text)
})

test('a chosen encoding replaces the detected one, and outlasts a rereading', async () => {
  const { call, file } = await startCore()
  const paths = [file('a.txt', iconv.encode('Cena: 5 zł', 'windows-1250'))]
  const [{ docId }] = await call('library.add', { paths, collection: 'kept' })
  await call('library.add', { paths, encoding: 'windows-1250' })
  await call('library.reread', { doc: docId })
  expect(await call('library.view', { docId })).toMatchObject({ encoding: 'windows-1250', plainText: 'Cena: 5 zł' })
  expect((await call('search', { text: 'zł', collection: 'kept' })).hits).toHaveLength(1)
  await expect(call('library.reread', { doc: docId, encoding: 'morse' })).rejects.toThrow(/not a known encoding/)
})
