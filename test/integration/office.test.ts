import { PDFDocument } from 'pdf-lib'
import { expect, test } from 'vitest'
import { startCore } from '../support/core'
import { fixture, read, textsOf, zip } from '../support/read'

test.each(['docx', 'doc', 'odt', 'rtf'])(
  '%s keeps list numbers, tables and footnotes, with changes accepted',
  async (kind) => {
    const { blocks, lines, warnings } = await read('no extension', fixture(`lease.${kind}`))
    expect(lines.slice(0, 11).map(({ text }) => text)).toEqual([
      'Workshop lease',
      '1. Rent',
      '1.1 The rent is 900 euros a month.[^1]',
      '1.2 The Tenant must:',
      '(a) sweep the yard.',
      'Notice is thirty days.',
      '押金为两个月的租金。',
      'Door | Keys',
      'Front | 3',
      'Notes',
      '[^1] Heating is included.',
    ])
    expect(blocks[0].kind).toBe('heading')
    expect(warnings).toEqual([])
  },
)

test.each(['docx', 'odt'])('%s gives its comments and its header', async (kind) => {
  expect(await textsOf('LEASE.PDF', fixture(`lease.${kind}`))).toEqual(
    expect.arrayContaining(['Comment by Tenant: Ask for a longer period.', 'Draft for signature']),
  )
})

test('a slide is a page, also after an empty one, and speaker notes are cited as such', async () => {
  const { addFiles, ask } = await startCore()
  await addFiles({ 'talk.pptx': fixture('talk.pptx'), 'lease.docx': fixture('lease.docx') })
  expect((await ask('What about the late frost?')).citations).toMatchObject([
    { page: 3, section: 'Speaker notes', quote: 'Mention the late frost.' },
  ])
  expect((await ask('Who must sweep the yard?')).citations[0].section).toMatch(/^§1\.2/)
})

test('an EPUB is read', async () => {
  expect(await textsOf('book.zip', fixture('lease.epub'))).toContain('押金为两个月的租金。')
})

test.each(['lease.docx', 'lease.doc', 'talk.pptx'])('half of %s is called damaged', async (name) => {
  const bytes = fixture(name)
  await expect(read(name, bytes.subarray(0, bytes.length >> 1))).rejects.toMatchObject({ code: 'file_corrupt' })
})

test('a web page gives its text, and neither its scripts nor its menu reach search', async () => {
  const { addFiles, search, call } = await startCore()
  const page = `<!doctype html><title>Fees</title><script>var secret</script><nav><a href=/>Homepage</a></nav>
    <p>The <a href=x>fee</a> is <b>20</b>&nbsp;euros<sup>1</sup> or 30<sup>2</sup>.<ol type=a start=2><li>Pay early<li>Pay late</ol>
    <table><tr><th>Zone<th>Price<tr><td rowspan=2>North<td>5<tr><td>6</table>`
  const [{ docId }] = await addFiles({ 'fees.txt': page })
  expect((await call('library.view', { docId })).lines.map(({ text }) => text)).toEqual([
    'Fees',
    'Homepage',
    'The fee is 20 euros^1 or 30^2.',
    'b. Pay early',
    'c. Pay late',
    'Zone | Price',
    'North | 5',
    'North | 6',
  ])
  expect(await search('homepage secret')).toEqual([])
})

test('JSON and XML are read as records, whatever their layout and escapes', async () => {
  const records = ['city: 北京 | id: 12345678901234567890 | price: 12.50']
  expect(await textsOf('a', '[{"city":"\\u5317\\u4eac","id":12345678901234567890,"price":12.50}]')).toEqual(records)
  expect(
    await textsOf(
      'a',
      '<?xml version="1.0"?>\n<all><row city="&#21271;京">\n <id>12345678901234567890</id><price><![CDATA[12.50]]></price></row></all>',
    ),
  ).toEqual(records)
  expect(await textsOf('a.jsonl', '{"a":1}\n{"a":null}\n')).toEqual(['a: 1', 'a: null'])
})

test('source code is cited by the line', async () => {
  expect(await textsOf('a.py', 'def f():\r\n    # Add. Then stop.\r\n\r\n    return 1')).toEqual([
    'def f():',
    '    # Add. Then stop.',
    '    return 1',
  ])
})

test('a ZIP is read member by member, and one that cannot be read is named', async () => {
  const pdf = await PDFDocument.create()
  for (const text of ['Nothing much is on this page.', 'The gate code is 4711 this year.'])
    pdf.addPage().drawText(text, { x: 50, y: 500 })
  const { addFiles, ask } = await startCore()
  const [added] = await addFiles({
    'all.zip': await zip({
      '合同/gate.pdf': await pdf.save(),
      'inner.zip': await zip({ 'a.docx': fixture('lease.docx') }),
      'tool.exe': Buffer.alloc(900),
      '__MACOSX/._x': 'x',
    }),
  })
  expect(added.warnings).toEqual([expect.stringMatching(/^tool.exe was not read/)])
  expect((await ask('What is the gate code?')).citations).toMatchObject([{ section: '合同/gate.pdf, p. 2' }])
  expect((await ask('Is heating included?')).citations[0].section).toMatch(/^inner.zip, a.docx/)
})

test('a locked ZIP asks for its password, and deep nesting is refused by name', async () => {
  const locked = await zip({ 'a.txt': 'Open sesame.' }, { password: 'key' })
  await expect(read('a.zip', locked)).rejects.toMatchObject({ code: 'file_locked' })
  expect(await textsOf('a.zip', locked, { password: 'key' })).toContain('Open sesame.')
  let nested = Buffer.from('Deep.')
  for (let i = 0; i < 6; i++) nested = await zip({ inner: nested })
  await expect(read('a.zip', nested)).rejects.toThrow(/nested more than 5 deep/)
})

test('a ZIP that says it unpacks to more than the limit is refused before it is unpacked', async () => {
  const bytes = await zip({ 'a.txt': 'Small.' }, { zip64: false })
  bytes.writeUInt32LE(3e9, bytes.indexOf('PK\x01\x02', 0, 'latin1') + 24)
  await expect(read('a.zip', bytes)).rejects.toThrow(/unpacks to more than 2000 MB/)
})
