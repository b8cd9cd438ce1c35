import { describe, expect, test } from 'vitest'
import { sheetAt } from '../../src-main/core/calculate/sheet'
import { runQuery } from '../../src-main/core/calculate/sheet-query'
import { loadLines } from '../../src-main/core/evidence/lines'
import { openLibrary } from '../../src-main/core/store/open'
import { citedBy, startCore } from '../support/core'
import { CAPABLE } from '../support/scripted-ollama'

async function start(files) {
  const core = await startCore({ ollama: { models: [CAPABLE] } })
  const added = await core.addFiles(files)
  function askWith(move, question) {
    core.ollama.reply = () => JSON.stringify(move)
    return core.ask(question)
  }
  return { ...core, added, askWith }
}

describe('over a table of accounts', () => {
  const ACCOUNTS = {
    'accounts.md': `|  | Year ended 30 June |  |  |
|---|---|---|---|
| (in thousands) | 2025 | 2024 | 2023 |
| Ticket sales | $1,500 | $1,200 | $900 |
| Net result | 45 | (15) | 10 |
| Total income | $2,000 | $1,800 | $1,100 |
`,
  }

  test.each([
    [
      'What was the change in the net result from 2024 to 2025?',
      'difference',
      ['Net result, 2024', 'Net result, 2025'],
      '45 − (−15) = $60 thousand (400%)',
    ],
    [
      'By what percentage did ticket sales grow in 2025?',
      'percentage change',
      ['Ticket sales, 2025', 'Ticket sales, 2024'],
      '(1,500 − 1,200) ÷ 1,200 × 100 = 25%',
    ],
    [
      'What share of total income were ticket sales in 2025?',
      'percentage of',
      ['Ticket sales, 2025', 'Total income, 2025'],
      '1,500 ÷ 2,000 × 100 = 75%',
    ],
    [
      'What were average ticket sales?',
      'average',
      ['Ticket sales, 2025', 'Ticket sales, 2024', 'Ticket sales, 2023'],
      '(1,500 + 1,200 + 900) ÷ 3 = $1,200 thousand',
    ],
  ])('%s', async (question, task, figures, text) => {
    const { askWith, ollama } = await start(ACCOUNTS)
    const answer = await askWith({ task, figures }, question)
    expect(answer.sentences[0]).toMatchObject({ text, support: 'supported', reason: 'computed' })
    const cells = answer.sentences.slice(-figures.length).map(({ citations: [n] }) => answer.citations[n - 1].cell)
    expect(cells.map(({ rowLabel, header }) => `${rowLabel}, ${header.slice(-4)}`)).toEqual(figures)
    expect(JSON.stringify(ollama.chats()[0].body.format)).toContain(figures[0])
  })

  test('a figure that is only read is given with its row, column and unit', async () => {
    const { askWith } = await start(ACCOUNTS)
    const answer = await askWith({ task: 'read', figures: ['Ticket sales, 2024'] }, 'What were ticket sales in 2024?')
    expect(answer.answer).toBe('Ticket sales, Year ended 30 June 2024: $1,200 thousand [1]')
  })

  test.each([
    ['another year', { task: 'difference', figures: ['Ticket sales, 2024', 'Ticket sales, 2023'] }, 'partial'],
    ['another row', { task: 'difference', figures: ['Total income, 2025', 'Total income, 2024'] }, 'partial'],
    ['a figure that is not there', { formula: '1,550 - 1,200' }, 'unsupported'],
    ['the right figures', { formula: '1,500 - 1,200' }, 'supported'],
  ])('a calculation on %s', async (_what, move, support) => {
    const { askWith } = await start(ACCOUNTS)
    const answer = await askWith(move, 'What was the change in ticket sales from 2024 to 2025?')
    expect(answer.sentences[0].support).toBe(support)
  })

  test.each([
    ['What were ticket sales in 2024?', 'partial'],
    ['What were island ticket sales in 2024?', 'supported'],
  ])('a segment’s figure, for "%s"', async (question, support) => {
    const { askWith } = await start({ 'accounts.md': `# Report\n\n## Island Segment\n\n${ACCOUNTS['accounts.md']}` })
    expect((await askWith({ task: 'read', figures: ['Ticket sales, 2024'] }, question)).sentences[0].support).toBe(
      support,
    )
  })

  test('a formula that is no arithmetic is not run, and the model is asked for words instead', async () => {
    const { ask, ollama } = await start(ACCOUNTS)
    ollama.reply = () =>
      ollama.chats().length === 1 ? '{"formula":"1,500 / 0"}' : 'Ticket sales were $1,500 thousand in 2025.'
    expect((await ask('What were ticket sales in 2025?')).sentences[0].text).toBe(
      'Ticket sales were $1,500 thousand in 2025.',
    )
  })
})

test.each([
  ['bare numbers are not', 'Ferries carry cars. 3 See the timetable.\n\nBarges carry coal, as 59 shows.', false],
  ['amounts are', 'Ferries carry cars for $3.\n\nBarges carry coal for $59.', true],
])('from separate sentences, %s subtracted', async (_which, text, isSubtracted) => {
  const { ask, ollama } = await start({ 'boats.md': `${text}\n\nFerries and barges take 20 or 40 hours.` })
  ollama.reply = () => (ollama.chats().length === 1 ? '{"formula":"59 - 3"}' : 'Ferries carry cars.')
  const { sentences } = await ask('What is the difference between ferries and barges?')
  expect(sentences[0].text).toBe(isSubtracted ? '59 − 3 = 56' : 'Ferries carry cars.')
})

describe('over a sheet', () => {
  const REGIONS = ['North', 'South', 'West']
  const ORDERS = Array.from({ length: 300 }, (_, i) => ({
    date: `${2024 + (i % 2)}-0${1 + (i % 9)}-15`,
    region: REGIONS[i % 3],
    revenue: 100 + ((i * 37) % 900),
  }))
  const sum = (orders) => orders.reduce((all, { revenue }) => all + revenue, 0).toLocaleString('en')
  const rows = ORDERS.map(({ date, region, revenue }) => `${date},${region},${revenue}`)
  const csvOf = (...more) => ({ 'orders.csv': ['Date,Region,Revenue', ...rows, ...more].join('\n') })
  const TOTAL = { operation: 'sum', column: 'Revenue', where: [], groupBy: null }
  const rowsCited = (answer, sentence) => citedBy(answer, sentence).match(/Region: \w+/g)

  test('a total is over every row, cites them, and leaves out the sheet’s own total', async () => {
    const { askWith } = await start(csvOf('Total,,999999'))
    const answer = await askWith(TOTAL, 'What is the total revenue?')
    expect(answer.sentences).toMatchObject([
      { text: `Sum of Revenue (300 of 300 rows): ${sum(ORDERS)}`, support: 'supported' },
    ])
    expect(rowsCited(answer, answer.sentences[0])).toHaveLength(300)
    expect(answer.coverage.leftOut).toEqual(['1 row of totals was left out.'])
  })

  test('filters are said in words, and just the rows that pass are cited', async () => {
    const { askWith } = await start(csvOf())
    const where = [
      { column: 'Region', test: '=', value: 'north' },
      { column: 'Date (year)', test: '=', value: '2025' },
      { column: 'Revenue', test: '>=', value: '500' },
    ]
    const count = ORDERS.filter(
      ({ region, date, revenue }) => region === 'North' && date > '2025' && revenue >= 500,
    ).length
    const answer = await askWith(
      { operation: 'count', where },
      'How many large orders came from the North region in 2025?',
    )
    expect(answer.sentences[0].text).toBe(
      `Number of rows where Region is north and Date (year) is 2025 and Revenue ≥ 500 (${count} of 300 rows): ${count}`,
    )
    expect(rowsCited(answer, answer.sentences[0])).toEqual(Array(count).fill('Region: North'))
  })

  test('groups are a table, each row citing its own', async () => {
    const { askWith } = await start(csvOf())
    const answer = await askWith({ ...TOTAL, groupBy: 'Region' }, 'What is the revenue by region?')
    for (const name of REGIONS) {
      const row = answer.sentences.find(({ cells }) => cells?.[0] === name)
      expect(row.cells[1]).toBe(sum(ORDERS.filter(({ region }) => region === name)))
      expect(rowsCited(answer, row)).toEqual(Array(100).fill(`Region: ${name}`))
    }
  })

  test.each([
    ['a row that holds no number', '2025-01-01,North,see note', /1 row has no number/],
    ['another currency', '2025-01-01,North,€40\n2025-01-02,North,$40', /different units/],
  ])('%s puts the total in doubt', async (_what, row, note) => {
    const { askWith } = await start(csvOf(row))
    expect((await askWith(TOTAL, 'What is the total revenue?')).sentences[0]).toMatchObject({
      support: 'partial',
      note: expect.stringMatching(note),
    })
  })

  test('an amount that looks like a year is counted', async () => {
    const { askWith } = await start(csvOf('2025-01-01,North,2024'))
    expect((await askWith(TOTAL, 'What is the total revenue?')).sentences[0]).toMatchObject({
      text: expect.stringContaining(sum([...ORDERS, { revenue: 2024 }])),
      support: 'supported',
    })
  })

  test.each([
    ['March 2025', '2025-03'],
    ['2025-03', '2025-03'],
    ['March', '-03-'],
  ])('%s stands for all of its days', async (value, part) => {
    const { askWith } = await start(csvOf())
    const answer = await askWith(
      { operation: 'count', where: [{ column: 'Date', test: '=', value }] },
      'How many orders had revenue?',
    )
    expect(answer.sentences[0].text).toMatch(
      new RegExp(`: ${ORDERS.filter(({ date }) => date.includes(part)).length}$`),
    )
  })

  test('a sum is in doubt where the largest was asked for', async () => {
    const { askWith } = await start(csvOf())
    expect((await askWith(TOTAL, 'What is the biggest revenue?')).sentences[0].support).toBe('partial')
  })

  test('a query that does not fit the sheet is not run', async () => {
    const { askWith } = await start(csvOf())
    const answer = await askWith({ ...TOTAL, column: 'Region' }, 'What is the total revenue?')
    expect(answer.sentences.map(({ reason }) => reason)).not.toContain('computed')
  })

  test('a query is stopped at its time limit', async () => {
    const { added, home } = await start(csvOf())
    const db = openLibrary(home)
    const sheet = sheetAt(db, loadLines(db, added[0].docId, 2, 2)[0])
    await expect(runQuery(db, sheet, TOTAL, new AbortController().signal, 0)).rejects.toThrow('took too long')
    db.close()
  })

  test('with no model, rows that are quoted are said to be only some', async () => {
    const { ask } = await start(csvOf())
    expect((await ask('What is the revenue in the North region?', { mode: 'quote' })).notices).toContainEqual(
      expect.stringContaining('only some of the table’s 300 rows'),
    )
  })

  test('a list from the sheet does not read the filing beside it', async () => {
    const { askWith, ollama } = await start({ ...csvOf(), 'filing.md': 'The company sells lighthouses.' })
    await askWith({ missing: '' }, 'List all orders from the West region.')
    expect(
      ollama
        .chats()
        .map(({ prompt }) => prompt)
        .join(),
    ).not.toContain('lighthouses')
  })
})
