import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js'
import { CommentRangeEnd, CommentRangeStart, CommentReference, Document, Packer, Paragraph, TextRun } from 'docx'
import { expect, test } from 'vitest'
import { startCore } from '../support/core'
import { read } from '../support/read'

const LEASE = '1. Berth. The berth is let for one year.\n\n2. Fee. The fee is $300 a month.\n\n3. Water. Water is free.'

const memo = () =>
  Packer.toBuffer(
    new Document({
      comments: { children: [{ id: 7, author: 'Reviewer', children: [new Paragraph('Tighten this.')] }] },
      sections: [
        {
          children: [
            new Paragraph({
              children: [
                new CommentRangeStart(7),
                new TextRun('Water is free. '),
                new CommentRangeEnd(7),
                new TextRun({ children: [new CommentReference(7)] }),
                new TextRun({ text: 'The fee is ', italics: true }),
                new TextRun({ text: '$200', strike: true }),
                new TextRun({ text: '$300 a week. Water is free.', bold: true }),
              ],
            }),
            new Paragraph('Smith & Sons <Ltd> repaint the pier.'),
          ],
        },
      ],
    }),
  )

async function partOf(docx, name) {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(docx)), { useWebWorkers: false }).getEntries()
  return entries.find(({ filename }) => filename === name).getData(new TextWriter())
}

async function start() {
  const core = await startCore()
  await core.addFiles({ 'lease.txt': LEASE })
  const exported = async (id) => Buffer.from((await core.call('chats.export', { id, format: 'docx' })).base64, 'base64')
  return { ...core, exported }
}

test('a Word draft comes back as it was, with a comment on each flagged sentence', async () => {
  const { call, file, exported, reopen } = await start()
  const original = await memo()
  const { chat } = await call('check', { file: file('memo.docx', original), save: true })
  await reopen()
  expect(await call('chats.list')).toMatchObject([{ id: chat, title: 'memo.docx', isCheck: true }])

  const docx = await exported(chat)
  const [before, after] = await Promise.all([original, docx].map((bytes) => read('a.docx', bytes)))
  const body = ({ blocks, lines }) =>
    blocks
      .filter(({ isComment }) => !isComment)
      .flatMap(({ first, last }) => lines.slice(first - 1, last).map(({ text }) => text))
  expect(body(after)).toEqual(body(before))
  const comments = after.lines
    .map(({ text }) => text)
    .filter((text) => text.startsWith('Comment by'))
    .join(' ')
  for (const said of [
    'Tighten this.',
    'Not supported: The source has “$300 per month”',
    'lease.txt, §2',
    'No source line',
  ])
    expect(comments).toContain(said)

  const xml = await partOf(docx, 'word/document.xml')
  const ranges = [...xml.matchAll(/<w:commentRangeStart w:id="(\d+)"\/>(.*?)<w:commentRangeEnd w:id="\1"/g)]
  expect(ranges.map(([, , inside]) => inside.replace(/<[^>]*>/g, ''))).toEqual([
    'Water is free. ',
    'The fee is $200$300 a week',
    'Smith &amp; Sons &lt;Ltd&gt; repaint the pier',
  ])
  expect(xml).toMatch(/<w:b\/>(?:(?!<\/w:r>).)*>\. Water is free\./)
})

test('verdicts come one by one, and a stopped check keeps those so far', async () => {
  const { call, exported } = await start()
  const stopper = new AbortController()
  const heard = []
  function onEvent({ type }) {
    heard.push(type)
    if (type === 'verdict') stopper.abort()
  }
  const text = 'Water is free. The fee is $900 a month. The berth is let for one year.'
  const { chat, notices } = await call('check', { text, save: true }, { signal: stopper.signal, onEvent })
  expect(heard).toEqual(['draft', 'progress', 'verdict'])
  expect(notices).toEqual([expect.stringContaining('stopped')])
  const { turns } = await call('chats.get', { id: chat })
  expect(turns[0].answer.sentences.map(({ reason }) => reason)).toEqual(['quoted', 'not_reached', 'not_reached'])
  expect(await partOf(await exported(chat), 'word/comments.xml')).toContain('Nothing from this sentence on was checked')
})

test('a check is kept only when asked, goes with a backup, and is purged with its source', async () => {
  const { call, folder } = await start()
  await call('check', { text: 'Water is free.' })
  expect(await call('chats.list')).toEqual([])
  const { chat } = await call('check', { text: 'Water is free.', save: true })
  const { path } = await call('data.backup', { path: `${folder}/backup` })
  await call('library.remove', { doc: 'lease.txt', purge: true })
  expect(await call('chats.list')).toEqual([])
  await call('data.restore', { path })
  expect(await call('chats.list')).toMatchObject([{ id: chat, isCheck: true }])
})

test('a draft past the limit is refused before any of it is checked', async () => {
  const { call } = await start()
  const heard = []
  const checking = call('check', { text: 'Water is free.\n\n'.repeat(5001) }, { onEvent: (event) => heard.push(event) })
  await expect(checking).rejects.toThrow('At most 5,000')
  expect(heard).toEqual([])
})
