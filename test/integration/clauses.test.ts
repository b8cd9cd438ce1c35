import { describe, expect, test } from 'vitest'
import { startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { SAMPLE_MD, SAMPLE_PDF } from '../support/workspace'

const { models } = provisioned()
const WITH_MODELS = { env: { PINCITE_EMBED_MODEL: 'builtin' }, modelFolders: [models] }
const INTEREST = 'What interest do late payments bear?'
const HIRE = `# Crane Hire Agreement

## 1. Hire

1.1 The Owner shall hire out the crane to the Hirer for twelve weeks.

1.2 The Hirer must not:

(a) move the crane off the site; or

(b) lift more than nine tonnes.

## 2. Fees

2.1 The Hirer shall pay a fee of £700 a week. Late fees bear interest at 3% a year.

## 3. Liability

3.1 The Owner's total liability shall not exceed £20,000.

3.2 Clause 3.1 does not apply to death or personal injury.

## 4. General

4.1 Assignment. The Hirer may not assign this agreement without the Owner's written consent.

4.2 The Owner may seek summary judgment for unpaid sums.
`

async function start(file, options) {
  const core = await startCore(options)
  await (file === HIRE ? core.addFiles({ 'hire.md': HIRE }) : core.add(file))
  await core.call('library.index')
  const said = async (...asked) => (await core.ask(...asked)).sentences.map(({ text }) => text).join(' ')
  return { ...core, said }
}

describe.each([['keywords alone', {}], ...(models ? [['the search models', WITH_MODELS]] : [])])(
  'quoting, with %s',
  (_how, options) => {
    test('a clause is found by its number, whole, and one that is not there is not', async () => {
      const { ask, said } = await start(SAMPLE_PDF, options)
      expect(await said('What does clause 4.2 say?')).toMatch(/^4\.2 Late payments .* 45 days overdue\.$/)
      expect(await said('What does 8.1 say?')).toMatch(/^8\.1 Each party/)
      expect(await said('Show me section 5')).toMatch(/5\.1 The Customer .* 48 hours\.$/)
      expect((await ask('What does clause 14.2 say?')).status).toBe('not_found')
    })

    test('a lead-in comes with its list, a cap with its exception, and a title never alone', async () => {
      const { said } = await start(HIRE, options)
      expect(await said('May it be moved off the site?')).toMatch(/must not:.*off the site/)
      expect(await said('What must the Hirer not do with the crane?')).toMatch(/must not:.*off the site/)
      expect(await said('What does 1.2 say?')).toMatch(/must not:.*off the site.*nine tonnes/)
      expect(await said("What is the Owner's total liability?")).toMatch(/£20,000\..*does not apply to death/)
      expect(await said('Assignment')).toContain('may not assign')
    })

    test('a cell comes with its headers', async () => {
      const { said } = await start(SAMPLE_MD, options)
      expect(await said('What is the price of Single origin in 2027?')).toMatch(
        /Coffee \| 2026 \| 2027.*Single origin \| 26.00 \| 27.30/,
      )
    })

    test.each([
      [SAMPLE_MD, 'Which law governs it?', 'law of New Zealand'],
      [HIRE, 'Can it be assigned?', 'may not assign'],
    ])('a second question is answered as it would be first (%#)', async (file, question, expected) => {
      const { ask, said } = await start(file, options)
      await ask(INTEREST, { chat: 'c' })
      const second = await said(question, { chat: 'c' })
      expect(second).toContain(expected)
      expect(second).not.toContain('interest')
    })

    test('a second question on what is not there does not get the first answer again', async () => {
      const { ask } = await start(SAMPLE_MD, options)
      await ask(INTEREST, { chat: 'c' })
      expect((await ask('Can it be sublet?', { chat: 'c' })).status).toBe('not_found')
    })

    test('a summary keeps to its topic, and a topic that is absent is not found', async () => {
      const { ask } = await start(SAMPLE_MD, options)
      const { citations } = await ask('Summarise the termination clause')
      expect(citations.map(({ quote }) => quote).join(' ')).toMatch(/^7\. Term and termination.*insolvent\.$/s)
      const [{ lines, totalLines }] = (await ask('Summarise the supply agreement for me')).coverage.read
      expect(lines).toBe(totalLines)
      expect((await ask('Summarise the parking clause')).status).toBe('not_found')
    })

    test('the subject of a question is not taken for its task', async () => {
      const { said } = await start(HIRE, options)
      expect(await said('Is there a summary judgment clause?')).toBe(
        '4.2 The Owner may seek summary judgment for unpaid sums.',
      )
      expect(await said('What did we say about the fee?')).toContain('£700')
    })

    test('each part of a question is answered, or said to be unanswered', async () => {
      const { said } = await start(SAMPLE_MD, options)
      expect(await said('Which law governs the agreement, and what interest do late payments bear?')).toMatch(
        /New Zealand.*1\.5%/,
      )
      expect(await said('Which law governs the agreement? Where is the car park?')).toMatch(
        /New Zealand.*I did not find an answer to “Where is the car park\?”$/,
      )
    })
  },
)

test.skipIf(!models)('a question need not use the words of the contract', async () => {
  const { said } = await start(SAMPLE_MD, WITH_MODELS)
  expect(await said('How long does the duty of confidentiality last?')).toContain('confidential for two years')
})

test.skipIf(!models)('a search for what matches finds a meaning, but nothing for nonsense', async () => {
  const { search } = await start(SAMPLE_MD, WITH_MODELS)
  expect(await search('xyzzyplugh', { matchingOnly: true })).toEqual([])
  expect((await search('espresso costs', { matchingOnly: true })).length).toBeGreaterThan(0)
})

test.each([
  ['This Agreement is made between Ash Ltd and Birch plc.', 'This Agreement is made between Ash Ltd and Birch plc.'],
  [
    'BETWEEN:\n\n(1) Ash Ltd, of Leeds\n\nand\n\n(2) Birch plc, of York',
    'BETWEEN: (1) Ash Ltd, of Leeds and (2) Birch plc, of York',
  ],
  ['甲方：青山公司\n\n乙方：绿水公司', '甲方：青山公司 乙方：绿水公司'],
])('the parties are those that the head of a contract names: %s', async (opening, expected) => {
  const { addFiles, ask } = await startCore()
  await addFiles({
    'a.md': `# Hire Agreement\n\n${opening}\n\nThis is the entire agreement between the parties.\n\nThe parties are independent.`,
  })
  expect((await ask('Who are the parties to this agreement?')).sentences.map(({ text }) => text).join(' ')).toBe(
    expected,
  )
})

test('a clause of a named document is that one’s, and is not found if only another has it', async () => {
  const { addFiles, ask } = await startCore()
  await addFiles({ 'Alpha.md': '1. Alpha pays the rent.\n\n2. Alpha mends the roof.', 'Beta.md': HIRE })
  expect((await ask('What does clause 2 of Alpha say?')).citations).toMatchObject([{ doc: 'Alpha.md', section: '§2' }])
  expect((await ask('What does clause 4.2 of Alpha say?')).status).toBe('not_found')
})

test('a row that recurs under several others is quoted with the one that it belongs to', async () => {
  const { addFiles, ask } = await startCore()
  const regions = [
    ['North', 510, '51%'],
    ['South', 370, '37%'],
    ['Islands', 120, '12%'],
  ]
  const rows = regions.map(([region, sales, share]) => `| ${region} | ${sales} |\n| Share of ticket sales | ${share} |`)
  await addFiles({ 'sales.md': `| Region | 2025 |\n| --- | --- |\n${rows.join('\n')}` })
  const { answer } = await ask('What was the share of ticket sales?')
  const quoted = regions.filter(([, , share]) => answer.includes(share))
  expect(quoted).not.toEqual([])
  for (const [region, sales, share] of quoted)
    expect(answer).toMatch(new RegExp(`${region} \\| ${sales}.*\\n.*Share of ticket sales \\| ${share}`))
})

test.skipIf(!models)('an answer from a contract reports the reranker’s scores, best first', async () => {
  const { ask } = await start(SAMPLE_PDF, WITH_MODELS)
  const { ranking } = (await ask(INTEREST)).coverage
  const scores = ranking.map(({ reranker }) => reranker).filter((score) => score !== null)
  expect(ranking[0].reranker).toBeGreaterThan(0)
  expect(scores).toEqual(scores.toSorted((a, b) => b - a))
})
