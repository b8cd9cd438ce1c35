import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { degrees, PDFDocument } from 'pdf-lib'
import { expect, test } from 'vitest'
import { openWithPdfJs } from '../../src-main/core/formats/pdf/second-opinion'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'
import { LEASES } from '../support/leases'
import { PAGE, typeset, wordsUnder } from '../support/typeset'
import { LOCKED_PDF } from '../support/workspace'

async function withNotes() {
  const core = await startCore()
  const { call, file, ask } = core
  await call('library.add', { paths: [file('ash.md', LEASES['ash.md'])], collection: 'North' })
  await core.addFiles({ 'birch.md': LEASES['birch.md'] })
  await call('notes.highlight', {
    doc: 'ash.md',
    text: 'LAW OF scotland',
    colour: 'blue',
    note: 'The zebra crossing is <b>private</b>.',
  })
  await call('notes.highlight', { doc: 'ash.md', text: 'deposit is £1,200' })
  await ask('What is the notice period?', { chat: 'c', docs: ['birch.md'] })
  await call('notes.keep', { chat: 'c' })
  const listed = async (filter) =>
    (await call('notes.list', filter)).map(({ highlight, kept }) => highlight?.selected.text ?? kept.question)
  return { ...core, listed }
}
const ALL = ['deposit is £1,200', 'law of Scotland', 'What is the notice period?']

async function annotationsIn({ base64 }, password) {
  const pdf = await openWithPdfJs(Buffer.from(base64, 'base64'), password)
  const page = await pdf.getPage(1)
  return { page, highlights: (await page.getAnnotations()).filter(({ subtype }) => subtype === 'Highlight') }
}

test('notes are listed in reading order, by document and collection, and searched', async () => {
  const { listed, call } = await withNotes()
  await call('chats.remove', { id: 'c' })
  expect(await listed()).toEqual(ALL)
  expect(await listed({ collection: 'North' })).toEqual(ALL.slice(0, 2))
  expect(await listed({ docs: ['birch.md'] })).toEqual([ALL[2]])
  expect([await listed({ text: 'Zebra scotland' }), await listed({ text: 'ninety' })]).toEqual([[ALL[1]], [ALL[2]]])
})

test('a note is never searched, cited or taken as support', async () => {
  const { ask, call } = await withNotes()
  expect(
    JSON.stringify([await ask('Is the zebra crossing private?'), await call('search', { text: 'zebra' })]),
  ).not.toContain('crossing is')
  expect((await call('check', { text: 'The zebra crossing is private.' })).sentences[0].support).toBe('unsupported')
})

test('words that are absent or repeated, and lines that are not there, are refused', async () => {
  const { call } = await withNotes()
  const highlight = (where) => call('notes.highlight', { doc: 'ash.md', ...where })
  await expect(highlight({ text: 'no such words' })).rejects.toThrow('not in the document')
  await expect(highlight({ text: 'lease' })).rejects.toThrow('more than once')
  await expect(highlight({ lines: [3, 99] })).rejects.toThrow('from 1 to 7')
})

test('an export gives each quotation its reference, and keeps a person’s words outside it', async () => {
  const { call } = await withNotes()
  const markdown = Buffer.from((await call('notes.export', { format: 'markdown' })).base64, 'base64').toString()
  expect(markdown).toContain(
    '> “law of Scotland” (ash.md, §5)\n\nMy note: The zebra crossing is \\<b\\>private\\</b\\>.',
  )
  expect(markdown).toMatch(/\[\^1\]: birch\.md, §3: “.*ninety/)
})

test('a highlight follows its words into a new version, and otherwise stays with the old one', async () => {
  const { call, addFiles, listed } = await withNotes()
  const [{ docId }] = await addFiles({ 'ash.md': `A new opening.\n\n${LEASES['ash.md'].replace('1,200', '1,300')}` })
  expect(await call('notes.placed', { docId })).toMatchObject([
    { lines: [7, 7], selected: { text: 'law of Scotland' } },
  ])
  expect(await listed({ docs: ['ash.md'] })).toEqual(ALL.slice(0, 2))
  const [{ highlight }] = await call('notes.list')
  expect(await call('library.locate', highlight)).toEqual([3, 3])
})

test('notes outlive their document and come back from a backup, and a purge leaves nothing of them', async () => {
  const { call, listed, folder, home } = await withNotes()
  const { path } = await call('data.backup', { path: join(folder, 'backups') })
  await call('library.remove', { doc: 'ash.md' })
  expect((await call('notes.list')).map(({ highlight }) => highlight?.removed)).toEqual([true, true, undefined])
  await call('library.remove', { doc: 'ash.md', purge: true })
  expect([await listed(), filesHolding(home, 'zebra')]).toEqual([[ALL[2]], []])
  await call('data.restore', { path })
  expect(await listed()).toEqual(ALL)
})

test('a PDF is saved with standard annotations over the very words, after its own bytes', async () => {
  const { addFiles, call } = await startCore()
  const { bytes, words } = await typeset(['Apples ripen in autumn.', 'Bees swarm in May.'])
  await addFiles({ 'a.pdf': bytes })
  await expect(call('notes.pdf', { doc: 'a.pdf' })).rejects.toThrow('no highlights')
  const { x, y } = words.find(({ text }) => text === 'swarm')
  const boxes = [{ page: 1, x: x - 15, y: y - 6, width: 30, height: 12 }]
  const { highlight } = await call('notes.highlight', {
    doc: 'a.pdf',
    text: 'swarm',
    boxes,
    colour: 'green',
    note: '蜜蜂 (bees)',
  })
  expect(highlight.quote).toBe('Bees swarm in May.')

  const saved = await call('notes.pdf', { doc: 'a.pdf' })
  expect(Buffer.from(saved.base64, 'base64').subarray(0, bytes.length).equals(bytes)).toBe(true)
  const [
    {
      rect: [left, bottom, right, top],
      contentsObj,
      color,
    },
  ] = (await annotationsIn(saved)).highlights
  expect(
    wordsUnder(words, [{ page: 1, x: left, y: PAGE.height - top, width: right - left, height: top - bottom }]),
  ).toBe('swarm')
  expect([contentsObj.str, [...color]]).toEqual(['蜜蜂 (bees)', [112, 214, 140]])
})

test('on a turned and cropped page, an annotation lies where its box is shown', async () => {
  const { addFiles, call } = await startCore()
  const pdf = await PDFDocument.create()
  const sheet = pdf.addPage([500, 700])
  sheet.drawText('Bees swarm in May, and rest in the winter.', { x: 200, y: 100, size: 12, rotate: degrees(90) })
  sheet.setRotation(degrees(90))
  sheet.setCropBox(40, 50, 400, 600)
  await addFiles({ 'a.pdf': await pdf.save() })
  await call('notes.highlight', { doc: 'a.pdf', text: 'Bees' })
  const [
    {
      rect: [left, bottom, right, top],
    },
  ] = (await annotationsIn(await call('notes.pdf', { doc: 'a.pdf' }))).highlights
  expect([left < 196 && right > 196 && right - left < 20, Math.abs(bottom - 100) < 3 && top > 300]).toEqual([
    true,
    true,
  ])
})

test('a locked PDF asks for its password, and stays locked', async () => {
  const { call } = await startCore()
  await call('library.add', { paths: [LOCKED_PDF], password: 'espresso' })
  await call('notes.highlight', { doc: 'locked.pdf', lines: [1, 1], note: 'Mine' })
  await expect(call('notes.pdf', { doc: 'locked.pdf' })).rejects.toMatchObject({ code: 'file_locked' })
  const saved = await call('notes.pdf', { doc: 'locked.pdf', password: 'espresso' })
  await expect(annotationsIn(saved)).rejects.toThrow('password')
  expect((await annotationsIn(saved, 'espresso')).highlights[0].contentsObj.str).toBe('Mine')
  expect(saved.base64.length).toBeGreaterThan(readFileSync(LOCKED_PDF, 'base64').length)
})
