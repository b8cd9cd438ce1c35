import { expect, test } from 'vitest'
import { CONTRACTS } from '../support/contracts'
import { startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { SAMPLE_PDF } from '../support/workspace'

const { models } = provisioned()

test
  .skipIf(!models)
  .each(['How much notice is needed to terminate the contract?', 'What is the notice period for termination?'])(
  'over 30 contracts, five without the clause, at least 27 cells are right with no chat model: %s',
  async (question) => {
    const { addFiles, call } = await startCore({ env: { PINCITE_EMBED_MODEL: 'builtin' }, modelFolders: [models] })
    await addFiles(Object.fromEntries(CONTRACTS.map(({ name, text }) => [name, text])))
    await call('library.index')
    const { id } = await call('tables.open', { questions: [question] })
    await call('tables.fill', { id })
    const { rows } = await call('tables.get', { id })
    const isRight = ({ status, citations }, clause) =>
      clause ? citations[0]?.quote === clause : status === 'not_found'
    const wrong = rows.flatMap(({ doc, cells: [cell] }, i) =>
      isRight(cell, CONTRACTS[i].clause) ? [] : `${doc}: ${cell.answer}`,
    )
    expect(rows).toHaveLength(30)
    expect(wrong.length, wrong.join('\n')).toBeLessThanOrEqual(3)
  },
)

test('a stopped table survives a restart, and goes on from its first empty cell', async () => {
  const { addFiles, call, reopen } = await startCore()
  await addFiles({ 'a.txt': 'The rent is 100.', 'b.txt': 'The rent is 200.', 'c.txt': 'Bees make honey.' })
  const questions = ['What is the rent?']
  const { id } = await call('tables.open', { questions })
  const stopper = new AbortController()
  await expect(
    call('tables.fill', { id }, { signal: stopper.signal, onEvent: ({ type }) => type === 'row' && stopper.abort() }),
  ).rejects.toThrow()
  await reopen()

  expect(await call('tables.open', { questions })).toMatchObject({ id, cellsDone: 1, cellCount: 3 })
  const asked = []
  await call(
    'tables.fill',
    { id },
    { onEvent: ({ type, label }) => type === 'progress' && asked.push(label.split(' ')[0]) },
  )
  expect(asked).toEqual(['b.txt', 'c.txt'])
  expect(
    (await call('tables.get', { id })).rows.map(({ cells: [cell] }) => cell.citations[0]?.quote ?? cell.status),
  ).toEqual(['The rent is 100.', 'The rent is 200.', 'not_found'])
  expect((await call('tables.open', { questions })).id).not.toBe(id)

  await call('library.remove', { doc: 'a.txt' })
  expect((await call('tables.get', { id })).rows.map(({ doc }) => doc)).toEqual(['b.txt', 'c.txt'])
})

test('the CSV is marked as UTF-8, has source and page columns, and holds no formula', async () => {
  const { add, addFiles, call } = await startCore()
  await add(SAMPLE_PDF)
  await addFiles({
    '=合同.txt': '=SUM(A1) is the "interest" that late payments bear, 利息.',
    'empty.txt': 'Bees make honey.',
  })
  const { id } = await call('tables.open', { questions: ['+Late payments bear what interest?'] })
  await call('tables.fill', { id })
  expect((await call('tables.csv', { id })).split('\r\n')).toEqual([
    `\ufeff"Document","'+Late payments bear what interest?","Source: +Late payments bear what interest?","Page: +Late payments bear what interest?"`,
    `"'=合同.txt","'=SUM(A1) is the ""interest"" that late payments bear, 利息.","line 1: =SUM(A1) is the ""interest"" that late payments bear, 利息.",""`,
    '"empty.txt","Not found","",""',
    '"supply-agreement.pdf","4.2 Late payments bear interest at 1.5% a month. The Supplier may suspend deliveries while an invoice is more than 45 days overdue.","§4.2: 4.2 Late payments bear interest at 1.5% a month.\n§4.2: The Supplier may suspend deliveries while an invoice is more than 45 days overdue.","1"',
    '',
  ])
})
