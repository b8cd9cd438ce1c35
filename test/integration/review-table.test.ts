import { join } from 'node:path'
import * as XLSX from '@e965/xlsx'
import { describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { filesHolding } from '../support/files'
import { LEASE_COLUMNS, LEASES } from '../support/leases'
import { provisioned } from '../support/provision/cache.mjs'
import { CAPABLE } from '../support/scripted-ollama'

const { models } = provisioned()
const WITH_MODELS = { env: { PINCITE_EMBED_MODEL: 'builtin' }, modelFolders: [models] }
const [START, DEPOSIT, NOTICE, PETS] = LEASE_COLUMNS

async function reviewing(columns, options, files = LEASES) {
  const core = await startCore(options)
  await core.addFiles(files)
  await core.call('library.index')
  const { id } = await core.call('tables.open', { columns, name: 'Leases' })
  /** Resolves to how many cells were filled. */
  async function fill() {
    let count = 0
    await core.call('tables.fill', { id }, { onEvent: ({ type }) => type === 'cell' && count++ })
    return count
  }
  await fill()
  const grid = async () => (await core.call('tables.grid', { id })).rows.map(({ cells }) => cells)
  // A flagged value has a question mark.
  const values = async () =>
    (await grid()).map((cells) => cells.map(({ value, state, note }) => `${value?.text ?? state}${note ? '?' : ''}`))
  const edit = (doc, column, change) => core.call('tables.editCell', { id, doc, column, ...change })
  return { ...core, id, fill, grid, values, edit }
}

describe('values', () => {
  test.skipIf(!models)('are read from the clauses with no chat model, and doubtful ones are flagged', async () => {
    expect(await (await reviewing(LEASE_COLUMNS, WITH_MODELS)).values()).toEqual([
      ['2024-03-01', '1,200 GBP', '2 months', 'yes', 'Scotland'],
      ['2023-01-15', '900 GBP', '90 days', 'no', 'England'],
      ['2022-04-05?', 'not_found', 'not_found', 'not_found', 'found?'],
    ])
  })

  test('with no model to judge a clause, yes or no is never given as certain', async () => {
    expect(await (await reviewing([PETS])).values()).toEqual([['found?'], ['no?'], ['not_found']])
  })

  test('a date from which a term runs is not passed off as its end', async () => {
    const files = { 'a.txt': 'The lease shall end three years after 1 March 2024.' }
    const { grid } = await reviewing([{ type: 'date', question: 'When does the lease end?' }], {}, files)
    expect((await grid())[0][0].note).toContain('may have to be worked out')
  })

  test('a row of accounts gives the year that is asked for, or the latest, at its full size', async () => {
    const files = {
      'a.md': '(in millions)\n\n| | 2022 | 2023 |\n|---|---|---|\n| Revenue | $410 | $455 |\n| Costs | 300 | 320 |',
    }
    const columns = ['What was revenue?', 'What was revenue in 2022?'].map((question) => ({ type: 'amount', question }))
    const [cells] = await (await reviewing(columns, {}, files)).grid()
    expect(cells.map(({ value }) => value.number)).toEqual([455e6, 410e6])
  })

  test('a row is chosen by its label, and one figure with and without its scale is no disagreement', async () => {
    const head = '| | 2023 | 2022 |\n|---|---|---|\n'
    const files = {
      'a.md': `# Summary\n\n${head}| Cash | $280 | $146 |\n\n# Flows\n\n(in thousands)\n\n${head}| Cash, beginning of year | 146 | 180 |\n| Cash | $280 | $146 |`,
      'b.md': `${head}| Cash, beginning of year | 146 | 180 |\n| Debt | 7 | 8 |`,
    }
    expect(await (await reviewing([{ type: 'amount', question: 'What was cash?' }], {}, files)).values()).toEqual([
      ['$280,000'],
      ['146?'],
    ])
  })

  test('a figure that a chat model made up is flagged', async () => {
    const reply = () => 'The deposit is £1,500.'
    const { grid } = await reviewing(
      [DEPOSIT],
      { ollama: { models: [CAPABLE], reply } },
      { 'ash.md': LEASES['ash.md'] },
    )
    expect((await grid())[0][0]).toMatchObject({
      value: { number: 1500 },
      note: 'The cited text does not bear this value out.',
    })
  })
})

describe('a person', () => {
  test('is offered the lines that have a value of the type where none was found, and takes one', async () => {
    const { call, id, edit, values } = await reviewing([{ type: 'date', question: 'When was it signed?' }])
    expect((await values())[0]).toEqual(['not_found'])
    const offered = await call('tables.suggest', { id, doc: 'ash.md', column: 0 })
    expect(offered.map(({ quote }) => quote)).toEqual([expect.stringContaining('1 March 2024')])
    await edit('ash.md', 0, { source: { doc: 'ash.md', lines: offered[0].lines } })
    expect((await values())[0]).toEqual(['2024-03-01'])
  })

  test('corrects a cell, is warned of a figure that its lines lack, points it at others, and goes back', async () => {
    const { edit } = await reviewing([DEPOSIT])
    expect(await edit('ash.md', 0, { value: '£25' })).toMatchObject({
      isEdited: true,
      note: expect.stringContaining('does not bear'),
      found: { value: { number: 1200 } },
    })
    const pointed = await edit('ash.md', 0, { source: { doc: 'ash.md', text: 'late fee' } })
    expect([pointed.note, pointed.sources[0].quote]).toEqual([undefined, expect.stringContaining('£25')])
    expect(await edit('ash.md', 0, { revert: true })).toMatchObject({ isEdited: false, value: { number: 1200 } })
    expect(await edit('ash.md', 0, { source: { doc: 'ash.md', text: 'late fee' } })).toMatchObject({
      value: { number: 25 },
    })
    expect(await edit('cedar.md', 0, { value: '' })).toMatchObject({ state: 'not_there', isEdited: true })
    await expect(edit('ash.md', 0, { source: { doc: 'birch.md', lines: [2, 2] } })).rejects.toThrow('another document')
  })

  test('is never overwritten: by asking again, a new question or a new version of the file', async () => {
    const { call, id, edit, fill, grid, addFiles } = await reviewing([DEPOSIT])
    await edit('ash.md', 0, { value: 'Waived', source: { doc: 'ash.md', text: 'late fee' }, isReviewed: true })
    const own = { value: { text: 'Waived' }, isEdited: true }
    expect(await call('tables.askCell', { id, doc: 'ash.md', column: 0 })).toMatchObject({ ...own, isReviewed: true })
    await call('tables.changeColumn', { id, column: 0, to: NOTICE })
    expect(await fill()).toBe(3)
    await addFiles({ 'ash.md': LEASES['ash.md'].replace('two months', 'six weeks') })
    expect((await grid()).map(([{ isOutdated }]) => isOutdated)).toEqual([true, false, false])
    expect(await fill()).toBe(1)
    const cell = await call('tables.cell', { id, doc: 'ash.md', column: 0 })
    expect(cell).toMatchObject({
      ...own,
      isReviewed: false,
      note: expect.stringContaining('has changed'),
      found: { value: { text: '6 weeks' } },
    })
    expect(await call('library.locate', cell.sources[0])).toEqual(cell.sources[0].lines)
  })

  test('leaves no words of a purged file behind', async () => {
    const { call, id, edit, fill, addFiles, home } = await reviewing([DEPOSIT])
    await edit('ash.md', 0, { source: { doc: 'ash.md', text: 'late fee' } })
    await addFiles({ 'ash.md': 'The deposit is £1.' })
    await fill()
    await call('library.remove', { doc: (await call('library.kept'))[0].docId, purge: true })
    expect(filesHolding(home, 'late fee')).toEqual([])
    expect((await call('tables.cell', { id, doc: 'ash.md', column: 0 })).value.number).toBe(1)
  })
})

test('only new and outdated cells are filled, and a new type needs no new answer', async () => {
  const { call, id, fill, values, addFiles, ollama } = await reviewing([{ question: DEPOSIT.question }], {
    ollama: {
      models: [CAPABLE],
      reply: (prompt) =>
        prompt.match(prompt.includes(NOTICE.question) ? /The notice period is .*\./ : /The deposit is .*\./)?.[0] ??
        '{"missing":""}',
    },
  })
  const asked = ollama.chats().length
  await call('tables.changeColumn', { id, column: 0, to: DEPOSIT })
  expect([await fill(), ollama.chats().length]).toEqual([3, asked])
  await call('tables.changeColumn', { id, column: 0, to: { ...DEPOSIT, title: 'Bond' } })
  expect(await fill()).toBe(0)
  await addFiles({ 'dogwood.md': 'The deposit is £50.' })
  await call('tables.addDocuments', { id, docs: ['dogwood.md', 'ash.md'] })
  expect(await fill()).toBe(1)
  await call('tables.addColumns', { id, columns: [NOTICE] })
  expect(await fill()).toBe(4)
  await call('tables.removeColumn', { id, column: 0 })
  await call('tables.removeDocument', { id, doc: 'birch.md' })
  expect((await values()).map(String)).toEqual(['2 months', 'not_there', 'not_there'])
  await expect(call('tables.removeColumn', { id, column: 1 })).rejects.toThrow('at least one column')
})

test('an answer to a question that was changed meanwhile is not saved', async () => {
  const { call, id, grid } = await reviewing([DEPOSIT])
  await call('tables.addColumns', { id, columns: [START] })
  let changed
  const onEvent = ({ type }) => {
    if (type === 'progress') changed ??= call('tables.changeColumn', { id, column: 1, to: NOTICE })
  }
  await call('tables.fill', { id }, { onEvent })
  await changed
  expect((await grid()).map(([, { state }]) => state)).toEqual(['unasked', 'unasked', 'unasked'])
})

test('the workbook has typed cells, their sources and remarks, and no formula', async () => {
  const { call, id, edit } = await reviewing([START, DEPOSIT, NOTICE, PETS])
  await edit('ash.md', 3, { value: 'yes', isReviewed: true })
  await edit('cedar.md', 1, { value: '=SUM(A:A)\u0007' })
  await call('library.rename', { doc: 'birch.md', name: 'Birch flat' })
  const { Sheets } = XLSX.read((await call('tables.xlsx', { id })).base64, { cellDates: true, UTC: true })
  const rowsOf = (sheet) => XLSX.utils.sheet_to_json(sheet, { header: 1, UTC: true })
  expect(rowsOf(Sheets.Table).slice(0, 3)).toEqual([
    ['Document', 'Start', 'Deposit', 'Unit: Deposit', 'Notice', 'Unit: Notice', 'Pets'],
    ['ash.md', new Date('2024-03-01'), 1200, 'GBP', 2, 'month', true],
    ['Birch flat', new Date('2023-01-15'), 900, 'GBP', 90, 'day', false],
  ])
  expect([Sheets.Table.C4.t, Sheets.Table.C4.v, Sheets.Table.C4.f]).toEqual(['s', '=SUM(A:A)', undefined])
  expect(rowsOf(Sheets.Sources)[4]).toEqual([
    'ash.md',
    'Pets',
    'Yes',
    'Written by a person\nReviewed',
    '§4',
    expect.stringContaining('may keep a pet'),
  ])
})

test('a table, its edits and a template come back from a backup', async () => {
  const { call, edit, grid, folder, reopen } = await reviewing([DEPOSIT])
  await edit('ash.md', 0, { value: '£7', isReviewed: true })
  await call('templates.save', { name: 'Mine', columns: LEASE_COLUMNS })
  const [before, templates] = [await grid(), await call('templates.list')]
  const { path } = await call('data.backup', { path: join(folder, 'backups') })
  await call('data.erase')
  expect(await call('templates.list')).toHaveLength(templates.length - 1)
  await call('data.restore', { path })
  await reopen()
  expect([await grid(), await call('templates.list')]).toEqual([before, templates])
})

test('a file that is no template says why', async () => {
  const { call, file } = await startCore()
  const read = (content) => call('templates.read', { path: file('t.json', content) })
  await expect(read('a,b')).rejects.toThrow('It is not JSON')
  await expect(read('{"name":"x","columns":[{"question":"Why?","type":"colour"}]}')).rejects.toThrow(
    'must be one of: text, yes_no',
  )
  expect(await read('\ufeff{"name":"x","columns":[{"question":"Why?"}]}')).toMatchObject({
    columns: [{ type: 'text' }],
  })
})
