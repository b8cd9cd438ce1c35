import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'
import { fixture, read } from '../support/read'
import { CAPABLE } from '../support/scripted-ollama'
import { typeset } from '../support/typeset'
import { watching } from '../support/watching'
import { SAMPLE_MD, SAMPLE_PDF } from '../support/workspace'

const CLAUSES = {
  berth: 'The Marina shall let the Boater use berth nine at all hours.',
  fee: 'The Boater shall pay a fee of $90 a month, by bank transfer.',
  start: 'The letting starts on 1 May 2026 and runs for two seasons.',
  fuel: 'The Boater may keep fuel on the jetty in a sealed tank.',
  repairs: 'The Marina shall repair the pontoons after any storm damage.',
  notices: 'Notices are sent by letter to the harbour office in Oban.',
  law: 'Scots law governs this letting and any dispute about it.',
}
/** `{fee}` in a clause refers to the clause of that name. */
function numbered(clauses) {
  const numberOf = (name) => `1.${Object.keys(clauses).indexOf(name) + 1}`
  const texts = Object.entries(clauses).map(
    ([name, text]) => `${numberOf(name)} ${text.replace(/\{(\w+)\}/, (_, other) => `clause ${numberOf(other)}`)}`,
  )
  return ['# Berth letting', '## 1. Terms', ...texts]
}

async function compare(before, after) {
  const core = await startCore()
  await core.addFiles({ 'old.pdf': (await typeset(numbered(before))).bytes })
  await core.addFiles({ 'new.md': numbered(after).join('\n\n') })
  return { ...core, ...(await core.call('compare', { before: 'old.pdf', after: 'new.md' })) }
}
const brief = ({ kind, before, after }) => [kind, before?.section, after?.section]

test('one text in two formats has no changes', async () => {
  const { add, addFiles, call } = await startCore()
  const [pdf, markdown] = await add(SAMPLE_PDF, SAMPLE_MD)
  expect(await call('compare', { before: pdf.docId, after: markdown.docId })).toMatchObject({
    related: true,
    changes: [],
  })
  await addFiles({ 'lease.docx': fixture('lease.docx'), 'lease.odt': fixture('lease.odt') })
  expect((await call('compare', { before: 'lease.docx', after: 'lease.odt' })).changes).toEqual([])
})

test('a new clause is the only change, although it renumbers the others and a reference to one', async () => {
  const old = { ...CLAUSES, late: 'Interest runs on any sum under {fee} that is paid late.' }
  const { changes } = await compare(old, { pets: 'Dogs are welcome aboard if they are kept on a lead.', ...old })
  expect(changes.map(brief)).toEqual([['added', undefined, '§1.1']])
})

test('a reference to another clause is a change', async () => {
  const late = (name) => ({ ...CLAUSES, late: `Interest runs on any sum under {${name}} that is paid late.` })
  expect((await compare(late('fee'), late('fuel'))).changes).toMatchObject([
    { words: [{ before: '1.2', after: '1.4' }] },
  ])
})

test('a moved clause is a move, and one that is also reworded says so', async () => {
  const { berth, fee, ...rest } = CLAUSES
  const { changes } = await compare(CLAUSES, { ...rest, berth, fee: fee.replace('transfer', 'draft') })
  expect(changes.map(brief)).toEqual([
    ['changed', '§1.2', '§1.7'],
    ['moved', '§1.1', '§1.6'],
  ])
  expect(changes[0]).toMatchObject({ isMoved: true, words: [{ before: 'transfer', after: 'draft' }] })
})

describe('with changes of every kind', () => {
  const { law: _law, ...kept } = CLAUSES
  const LATER = {
    ...kept,
    berth: CLAUSES.berth.replace('at all hours', 'at any time'),
    fee: CLAUSES.fee.replace('90', '120'),
    start: CLAUSES.start.replace('1 May', '9 May'),
    fuel: CLAUSES.fuel.replace('may keep', 'may not keep'),
    repairs: CLAUSES.repairs.replace('Marina', 'Boater'),
  }

  test('figures, dates, parties and obligations come first, and each cites both sides', async () => {
    const { changes } = await compare(CLAUSES, LATER)
    expect(
      changes.map(({ kind, touches, words }) => [
        kind,
        ...touches,
        ...words.map(({ before, after }) => `${before}>${after}`),
      ]),
    ).toEqual([
      ['changed', 'figure', '90>120'],
      ['changed', 'date', '1>9'],
      ['changed', 'party', 'Marina>Boater'],
      ['changed', 'obligation', '>not'],
      ['changed', 'all hours>any time'],
      ['removed'],
    ])
    expect(changes[0]).toMatchObject({
      before: { doc: 'old.pdf', page: 1, quote: `1.2 ${CLAUSES.fee}` },
      after: { doc: 'new.md' },
    })
  })

  test('the redline reads as the later version, and tracks what was taken out', async () => {
    const { call } = await compare(CLAUSES, LATER)
    const { base64 } = await call('compare.redline', { before: 'old.pdf', after: 'new.md' })
    const { lines } = await read('redline.docx', Buffer.from(base64, 'base64'))
    expect(lines.slice(2).map(({ text }) => text)).toEqual(numbered(LATER).slice(2))
    expect(lines.flatMap(({ asides = [] }) => asides.map(({ text }) => text))).toEqual(
      expect.arrayContaining(['90', `1.7 ${CLAUSES.law}`]),
    )
  })

  test('a question about it is answered from the comparison', async () => {
    const { ask } = await compare(CLAUSES, LATER)
    const { sentences, citations } = await ask('What changed between these two?')
    expect(sentences.slice(0, 2).map(({ text }) => text)).toEqual([
      'From old.pdf to new.md: 6 changes.',
      '§1.2: “90” became “120”.',
    ])
    expect(sentences[1].citations.map((n) => citations[n - 1].doc)).toEqual(['old.pdf', 'new.md'])
  })
})

test('unrelated documents are called that, and never the same', async () => {
  const { add, addFiles, call } = await startCore()
  await add(SAMPLE_MD)
  await addFiles({ 'berth.md': numbered(CLAUSES).join('\n\n') })
  const { related, changes } = await call('compare', { before: 'berth.md', after: 'supply-agreement.md' })
  expect([related, ...changes.map(({ kind }) => kind)]).toEqual([false, 'removed', 'added'])
})

describe('a watched file', () => {
  const withFee = (fee) => numbered({ ...CLAUSES, fee: CLAUSES.fee.replace('90', fee) }).join('\n\n')

  test('keeps its last five versions, which can be compared and asked about, until it is purged', async () => {
    const { save, sync, call, ask, home } = await watching({ 'berth.md': withFee(100) })
    for (const fee of [101, 102, 103, 104, 105, 106]) {
      save('berth.md', withFee(fee))
      await sync()
    }
    const [{ versions }] = await call('library.list')
    const fees = versions.map(
      async ({ docId }) => (await call('compare', { before: docId, after: 'berth.md' })).changes[0].words[0].before,
    )
    expect((await Promise.all(fees)).join()).toMatch(/^\D?105,\D?104,\D?103,\D?102,\D?101$/)
    expect((await ask('What changed since the last version?')).answer).toMatch(/105.*106/)
    expect((await ask('What is the fee?')).answer).not.toContain('105')
    await call('library.remove', { doc: 'berth.md', purge: true })
    expect(filesHolding(home, 'pontoons')).toEqual([])
  })

  test('takes its versions with it when it is deleted', async () => {
    const { save, sync, call } = await watching({ 'berth.md': withFee(100), 'other.md': 'Other.' })
    const path = save('berth.md', withFee(101))
    await sync()
    expect(await call('library.kept')).toHaveLength(1)
    rmSync(path)
    await sync()
    expect(await call('library.kept')).toEqual([])
  })
})

test('a model’s summary of the changes is checked against their lines', async () => {
  const { call, ollama } = await compare(CLAUSES, {
    ...CLAUSES,
    fee: CLAUSES.fee.replace('90', '95'),
    start: CLAUSES.start.replace('May', 'June'),
  })
  const reply = (prompt) =>
    JSON.stringify({
      says: prompt.includes('fee')
        ? 'The Boater shall pay a fee of $99 a month.'
        : CLAUSES.start.replace('May', 'June'),
    })
  Object.assign(ollama, { down: false, models: [CAPABLE], reply })
  const { sentences } = await call('compare.summary', { before: 'old.pdf', after: 'new.md' })
  expect(sentences.map(({ text, support }) => [text.slice(0, 22), support])).toEqual([
    ['Now reads: The Boater ', 'unsupported'],
    ['Now reads: The letting', 'supported'],
  ])
})
