import { mkdirSync } from 'node:fs'
import { PDFDocument } from 'pdf-lib'
import { expect, test } from 'vitest'
import { asQuestion, restingFor } from '../../src-main/core/workers/right-of-way'
import { pincite } from '../support/command'
import { startCore } from '../support/core'
import { writerFrom } from '../support/prose'
import { pictureOf, scanOf } from '../support/scan'
import { CAPABLE } from '../support/scripted-ollama'
import { typeset } from '../support/typeset'

test('background work rests while a question runs, but gets its turn beside a long one', async () => {
  const { home } = await startCore()
  mkdirSync(home)
  let now = 0
  const shouldRest = restingFor(home, () => now)
  const at = (ms) => {
    now = ms
    return shouldRest()
  }
  expect(at(0)).toBe(false)
  expect(await asQuestion(home, async () => [1000, 30_000, 31_000, 35_000, 37_000].map(at))).toEqual([
    true,
    true,
    false,
    false,
    true,
  ])
  expect(at(37_100)).toBe(false)
})

test('the chat model is loaded ahead, with the window that the answer will ask for', async () => {
  const { addFiles, ask, call, ollama } = await startCore({ ollama: { models: [CAPABLE] } })
  await addFiles({ 'a.txt': 'The boiler is new.' })
  await call('ask.prepare')
  await ask('Is the boiler new?')
  const [load, chat] = ollama.requests
    .filter(({ body }) => body.options)
    .map(({ path, body }) => ({ path, model: body.model, window: body.options.num_ctx }))
  expect(load).toEqual({ ...chat, path: '/api/generate' })
})

/** A PDF of so many pages of text, and then so many of a scanned notice. */
async function reportOf(textPages, scannedPages) {
  const pdf = await PDFDocument.load(
    (
      await typeset(
        writerFrom(1)
          .paragraphs(textPages)
          .flatMap((text, i) => (i ? ['\f', text] : text)),
      )
    ).bytes,
  )
  const scan = await PDFDocument.load(
    await scanOf(await pictureOf((await typeset(['The boiler is serviced every autumn by the landlord.'])).bytes)),
  )
  for (const page of await pdf.copyPages(scan, Array(scannedPages).fill(0))) pdf.addPage(page)
  return pdf.save()
}

test('keywords first: a picture in a long PDF is owned up to, and read with the rest of the index', async () => {
  const { call, file, reopen, search } = await startCore()
  const [added] = await call('library.add', { paths: [file('report.pdf', await reportOf(20, 1))], keywordsFirst: true })
  expect(added.warnings).toEqual([expect.stringMatching(/^Page 21 may hold text in pictures/)])
  expect(await call('library.list')).toMatchObject([{ state: 'indexing' }])
  await reopen()
  await call('library.index')
  expect(await search('boiler serviced autumn', { top: 1 })).toMatchObject([{ page: 21 }])
  expect(await call('library.list')).toMatchObject([
    { state: 'ready', warnings: [expect.stringContaining('read by OCR')] },
  ])
})

test('keywords first: a PDF that is largely a scan is read at once', async () => {
  const { call, file, search } = await startCore()
  await call('library.add', { paths: [file('report.pdf', await reportOf(17, 3))], keywordsFirst: true })
  expect((await search('boiler autumn')).map(({ page }) => page)).toEqual([18, 19, 20])
})

test('two processes never embed the same passage', async () => {
  const ollama = { models: [{ name: 'embedder', capabilities: ['embedding'] }] }
  const core = await startCore({ ollama, env: { PINCITE_EMBED_MODEL: 'embedder' } })
  const path = core.file('long.md', writerFrom(1).paragraphs(240).join('\n\n'))
  await core.add(path)
  const runs = await Promise.all([1, 2].map(() => pincite(['add', path], core.env)))
  const { passages, pendingVectors } = (await core.call('status')).library
  expect([runs.map(({ status }) => status), pendingVectors]).toEqual([[0, 0], 0])
  expect(core.ollama.requests.flatMap(({ body }) => body.input ?? [])).toHaveLength(passages)
})

test('a command leaves a long attachment fully indexed', async () => {
  const ollama = { models: [{ name: 'embedder', capabilities: ['embedding'] }] }
  const core = await startCore({ ollama, env: { PINCITE_EMBED_MODEL: 'embedder' } })
  const path = core.file('long.md', `${writerFrom(1).paragraphs(200).join('\n\n')}\n\nThe boiler is new.`)
  const { status, stdout } = await pincite(['ask', '--attach', path, 'Is the boiler new?'], core.env)
  expect([status, stdout]).toEqual([0, expect.stringContaining('The boiler is new. [1]')])
  expect((await core.call('status')).library.pendingVectors).toBe(0)
})
