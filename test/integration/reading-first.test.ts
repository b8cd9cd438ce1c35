import { describe, expect, test } from 'vitest'
import { citedBy, startCore } from '../support/core'
import { CAPABLE, labelOf, SMALL } from '../support/scripted-ollama'
import { SAMPLE_MD } from '../support/workspace'

const answering = (prompt, words, text) =>
  JSON.stringify({ answer: [{ text, lines: [Number(labelOf(prompt, words).slice(1))] }] })
const missing = (words = '') => JSON.stringify({ missing: words })
const sourcesOf = ({ prompt }) => prompt.slice(prompt.lastIndexOf('<sources>'))
const rules = (count) =>
  Array.from(
    { length: count },
    (_, i) => `The keeper shall trim lamp ${i + 1} and shall enter the hour of it in the log.`,
  ).join('\n\n')
const LONG = { 'lights.md': `${rules(600)}\n\nThe charterer shall furnish victuals for the crew.` }

async function start(files, reply, ollama = {}) {
  const core = await startCore({ ollama: { models: [CAPABLE], reply, ...ollama } })
  await (files ? core.addFiles(files) : core.add(SAMPLE_MD))
  return core
}

test('the model reads even what search thinks little of, and its JSON is never shown', async () => {
  const { ask } = await start({ 'note.md': 'Hounds are welcome aboard.\n\nThe galley shuts at nine.' }, (prompt) =>
    answering(prompt, 'Hounds', 'Hounds are welcome aboard.'),
  )
  let streamed = ''
  const answer = await ask('Can I bring my dog?', {}, { onEvent: ({ text = '' }) => (streamed += text) })
  expect([streamed, answer.answer]).toEqual(['Hounds are welcome aboard.', 'Hounds are welcome aboard. [1]'])
})

test.each([CAPABLE, SMALL])('what $name gets wrong is shown with its mark, and the source after it', async (model) => {
  const { ask } = await start(null, () => 'Late payments bear interest at 9% a month.', { models: [model] })
  const answer = await ask('What interest do late payments bear?')
  expect(answer.mode).toBe('passages')
  expect(answer.sentences.slice(0, 2)).toMatchObject([
    { text: 'Late payments bear interest at 9% a month.', support: 'unsupported' },
    { text: expect.stringContaining('1.5%'), reason: 'quoted' },
  ])
})

test('the model may search again in other words, and the step is shown', async () => {
  const reply = (prompt) =>
    prompt.includes('furnish victuals')
      ? answering(prompt, 'victuals', 'The charterer shall furnish victuals.')
      : missing('charterer victuals')
  const { ask } = await start(LONG, reply)
  const steps = []
  const answer = await ask(
    'Does the keeper get food?',
    {},
    { onEvent: ({ type, label }) => type === 'step' && steps.push(label) },
  )
  expect(steps).toContain('Searching again, for “charterer victuals”')
  expect(citedBy(answer, answer.sentences[0])).toContain('victuals for the crew')
})

describe('absence', () => {
  test('after some passages it is weak, and after all of the text it is strong', async () => {
    const { ask } = await start(LONG, () => missing())
    const weak = await ask('Does the keeper get a pension?')
    expect(weak).toMatchObject({
      status: 'not_found',
      absence: 'passages',
      answer: expect.stringMatching(/^I did not find it/),
    })
    expect(weak.nearest.length).toBeGreaterThan(0)
    expect(await ask('Does the keeper get a pension?', { mode: 'whole' })).toMatchObject({
      status: 'not_found',
      absence: 'whole',
      answer: 'I read all of the document, and it is not there.',
    })
  })

  test('a short document is read whole without being asked, but not by a search alone', async () => {
    const { ask } = await start({ 'note.md': rules(5) }, () => missing())
    expect((await ask('Is there a pension?')).absence).toBe('whole')
    expect((await ask('Is there a pension?', { mode: 'quote' })).absence).toBe('passages')
  })

  test('a reading that was stopped claims no more than it saw', async () => {
    const { ask } = await start(LONG, () => missing())
    const stopper = new AbortController()
    const options = { signal: stopper.signal, onEvent: ({ done }) => done === 1 && stopper.abort() }
    expect((await ask('Is there a pension?', { mode: 'whole' }, options)).absence).toBe('passages')
  })
})

test.each([
  [50, 400, 4000],
  [5000, 40_000, 200_000],
])(
  'a model that reads %d tokens a second is given text to match, from the first question',
  async (tokensPerSecond, least, most) => {
    const { ask, ollama } = await start(LONG, () => missing(), { tokensPerSecond })
    await ask('Which lamp does the keeper trim?')
    const { length } = sourcesOf(ollama.chats().at(-1))
    expect([length > least, length < most]).toEqual([true, true])
  },
)

test('a model that loops is stopped, and its sentence is shown once', async () => {
  const sentence = 'Late payments bear interest at 1.5% a month. '
  const { ask } = await start(null, () => ({ text: sentence.repeat(40), end: 'hang' }))
  const answer = await ask('What interest do late payments bear?')
  expect(answer.sentences.filter(({ text }) => text === sentence.trim())).toHaveLength(1)
  expect(answer.notices).toContain('The model began to repeat itself, and was stopped.')
})

describe('a question about each document', () => {
  const contract = (clause) =>
    `## 1. Price\n\n1.1 The Buyer shall pay on delivery.\n\n## 2. Other terms\n\n2.1 ${clause}`
  const CAPPED = [
    'Ash',
    'Beech',
    'Cherry',
    'Date',
    'Elder',
    'Fig',
    'Gum',
    'Hazel',
    'Ivy',
    'Juniper',
    'Kauri',
    'Larch',
    'Maple',
  ]
  const FILES = {
    ...Object.fromEntries(CAPPED.map((name, i) => [`${name}.md`, contract(`The cap on liability is $${i + 1},000.`)])),
    'Nutmeg.md': contract('The Seller shall pack the goods.'),
    'Oak.md': contract('The Seller shall label the goods.'),
  }
  const reply = (prompt) => {
    const [clause] = /The cap on liability is .*/.exec(prompt) ?? []
    return clause ? answering(prompt, clause, clause) : missing()
  }

  test.each([
    ['quote', 'I did not find “cap on liability” in the passages that I searched of: Nutmeg.md, Oak.md.'],
    ['auto', 'I read all of these, and there is nothing on “cap on liability”: Nutmeg.md, Oak.md.'],
  ])('accounts for every one of them (%s)', async (mode, lead) => {
    const { ask } = await start(FILES, reply)
    const answer = await ask('Which contracts have no cap on liability?', { mode })
    expect(answer.sentences[0].text).toBe(lead)
    expect(answer.citations.map(({ doc }) => doc)).toEqual(CAPPED.map((name) => `${name}.md`))
  })

  test('says how many a stop left unseen', async () => {
    const { ask } = await start(FILES, reply)
    const stopper = new AbortController()
    const onEvent = ({ done }) => done === 3 && stopper.abort()
    const answer = await ask('Which contracts have a cap on liability?', {}, { signal: stopper.signal, onEvent })
    expect(answer.citations.length).toBeGreaterThanOrEqual(3)
    expect(answer.coverage.leftOut).toEqual([expect.stringMatching(/^1[12] documents were not looked at/)])
  })
})

describe('a model of a few billion parameters', () => {
  const models = [{ name: 'mid:3b', parameters: 3e9 }]
  const copying = (covered) => (prompt) =>
    prompt.includes('Reply with JSON')
      ? answering(prompt, 'by bank transfer', 'Payment is made by bank transfer.')
      : covered

  test('is not asked for an answer from lines that it finds to be about something else', async () => {
    const { ask, ollama } = await start(null, copying('No'), { models })
    expect((await ask('Which bank lends to the Supplier?')).status).toBe('not_found')
    expect(ollama.chats().filter(({ body }) => body.format)).toEqual([])
  })

  test('reads the lines once for that question and for its answer', async () => {
    const { ask, ollama } = await start(null, copying('Yes'), { models })
    expect((await ask('Is a bank needed to settle up?')).sentences[0].text).toBe('Payment is made by bank transfer.')
    const openings = ollama.chats().map(({ prompt }) => prompt.slice(0, prompt.indexOf('Question:')))
    expect([openings.length > 1, new Set(openings).size]).toEqual([true, 1])
  })
})

test('a part of the question that the model forgets is quoted', async () => {
  const { ask } = await start(null, () => 'Late payments bear interest at 1.5% a month.')
  expect((await ask('What interest do late payments bear, and which law governs the agreement?')).answer).toContain(
    'New Zealand',
  )
})

test('"how many of them" after a plain question is no question to each document', async () => {
  const files = {
    'staff.md': 'The yard has 90 employees. Of these employees, 70 are full-time.',
    'other.md': 'Bees make honey.',
  }
  const { ask } = await start(files, () => missing())
  await ask('How many employees has the yard?', { chat: 'c', mode: 'quote' })
  expect((await ask('How many of them are full-time?', { chat: 'c', mode: 'quote' })).answer).not.toContain('other.md')
})
