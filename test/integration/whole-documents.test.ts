import { describe, expect, test } from 'vitest'
import { citedBy, startCore } from '../support/core'
import { CAPABLE, labelOf } from '../support/scripted-ollama'
import { typeset } from '../support/typeset'
import { SAMPLE_PDF } from '../support/workspace'

describe('"list all" over 100 pages', () => {
  const PLACES =
    'attic basement canteen depot entrance foundry garage hangar infirmary jetty kiln laundry mill nursery office pantry quarry refinery stable tower'.split(
      ' ',
    )
  const hazard = (place) => `A hazard was found in the ${place}.`
  const routine = (page, i) =>
    `On round ${page * 10 + i} the warden checked the locks, read the meters and signed the book as usual.`
  const pages = Array.from({ length: 100 }, (_, page) => {
    const paragraphs = Array.from({ length: 8 }, (_, i) => routine(page, i))
    return page % 5 === 4 ? paragraphs.toSpliced(page % 7, 0, hazard(PLACES[Math.floor(page / 5)])) : paragraphs
  })
  const listHazards = (prompt) =>
    Array.from(
      prompt.matchAll(/^(L\d+): A hazard was found in the (\w+)/gm),
      ([, label, place]) => `- Hazard in the ${place} [${label}]`,
    ).join('\n') || 'NOT FOUND'

  async function start(ollama) {
    const core = await startCore({ ollama })
    await core.addFiles({
      'rounds.pdf': (await typeset(pages.flatMap((page, i) => (i ? ['\f', ...page] : page)))).bytes,
    })
    return core
  }

  function expectAllTwenty(answer, reason = 'words_match') {
    expect(answer.citations.map(({ quote, page }) => [quote, page])).toEqual(
      PLACES.map((place, i) => [hazard(place), 5 * i + 5]),
    )
    expect(answer.sentences.map((sentence) => sentence.reason)).toEqual(PLACES.map(() => reason))
  }

  test('every line reaches the model once, and all 20 items come back cited', async () => {
    const { ask, ollama } = await start({ models: [CAPABLE], reply: listHazards })
    const progress = []
    const answer = await ask(
      'List all hazards.',
      {},
      { onEvent: (event) => event.type === 'progress' && progress.push(event.label) },
    )
    expect(ollama.chats().flatMap(({ prompt }) => prompt.match(/(?<=^L\d+: ).*/gm))).toEqual(pages.flat())
    expect(progress.at(-1)).toMatch(/^Reading part (\d+) of \1, about .* left$/)
    expect(answer).toMatchObject({ mode: 'whole', coverage: { read: [{ lines: 820, totalLines: 820 }], leftOut: [] } })
    expect(answer.usage.outputTokens).toBe(9 * ollama.chats().length)
    expectAllTwenty(answer)
  })

  test('a part that the model refuses as too long is halved, not cut', async () => {
    const tooLong = { status: 400, error: 'the input length exceeds the context length' }
    const { ask } = await start({
      models: [CAPABLE],
      reply: (prompt) => (prompt.length > 6000 ? tooLong : listHazards(prompt)),
    })
    expectAllTwenty(await ask('List all hazards.'))
  })

  test('with no model, the lines that name the subject are quoted', async () => {
    const { ask } = await start({ down: true })
    expectAllTwenty(await ask('List all hazards.'), 'quoted')
  })

  test('a stop keeps the items so far, and says how much went unread', async () => {
    const { ask } = await start({ models: [CAPABLE], reply: listHazards })
    const stopper = new AbortController()
    const answer = await ask(
      'List all hazards.',
      {},
      { signal: stopper.signal, onEvent: (event) => event.done === 2 && stopper.abort() },
    )
    expect(answer.citations[0].quote).toBe(hazard('attic'))
    expect(answer.coverage.leftOut).toEqual([expect.stringMatching(/^Stopped with \d+ of 820 lines unread/)])
    expect(answer.coverage.read[0].lines).toBeLessThan(820)
  })

  test('a summary combines notes on the parts, and still cites source lines', async () => {
    const reply = (prompt) =>
      prompt.includes('You combine notes')
        ? `Hazards were found in the attic and in the tower. ${prompt.match(/(?<=attic |tower )\[L\d+\]/g).join('')}`
        : listHazards(prompt)
    const { ask } = await start({ models: [CAPABLE], reply })
    const answer = await ask('Summarise this report.')
    expect(answer.citations.map(({ page }) => page).sort((a, b) => a - b)).toEqual([5, 100])
  })
})

test('the whole text comes first and unchanged, so that a later turn can reuse it', async () => {
  const { add, ask, ollama } = await startCore({
    ollama: { models: [CAPABLE], reply: () => 'Disputes go to mediation.' },
  })
  await add(SAMPLE_PDF)
  for (const question of ['Give me an overview.', 'Where do disputes go?'])
    await ask(question, { chat: 'c', mode: 'whole' })
  const [first, second] = ollama.chats().map(({ prompt }) => prompt.slice(0, prompt.lastIndexOf('</sources>')))
  expect(first).toMatch(/L1: Coffee Supply Agreement[\s\S]*may go to court/)
  expect(second).toBe(first)
})

test('with no model, a summary quotes sentences from across the text and says what it is', async () => {
  const { add, ask } = await startCore()
  await add(SAMPLE_PDF)
  const answer = await ask('Summarise the agreement.')
  expect(new Set(answer.sentences.flatMap(({ citations }) => citations)).size).toBe(6)
  expect(new Set(answer.citations.map(({ page }) => page))).toEqual(new Set([1, 2]))
  expect(answer.notices[0]).toContain('not a written summary')
})

describe('a comparison of five documents', () => {
  const DAYS = { Alder: 10, Birch: 20, Cedar: 30, Damson: 40, Elm: 50 }
  const QUESTION = 'Compare the notice period in Alder, Birch, Cedar, Damson and Elm.'
  const lease = (days) => `## Rent\n\nRent is due monthly.\n\n## Ending\n\nThe notice period is ${days} days.`

  async function compare(reply) {
    const core = await startCore({ ollama: reply ? { models: [CAPABLE], reply } : { down: true } })
    await core.addFiles({
      ...Object.fromEntries(Object.entries(DAYS).map(([name, days]) => [`${name} lease.md`, lease(days)])),
      'Fir lease.md': lease(60),
    })
    return core.ask(QUESTION)
  }
  const citedDocuments = (answer) => [...new Set(answer.citations.map(({ doc }) => doc.split(' ')[0]))].sort()

  test('cites all five, each for its own figure', async () => {
    const answer = await compare((prompt) =>
      [
        '| Lease | Notice period |',
        '|-|-|',
        ...Object.entries(DAYS).map(
          ([name, days]) => `| ${name} | ${days} days [${labelOf(prompt, `${days} days`)}] |`,
        ),
      ].join('\n'),
    )
    expect(answer.sentences.slice(1).map((row) => [row.reason, citedBy(answer, row)])).toEqual(
      Object.values(DAYS).map((days) => ['words_match', `The notice period is ${days} days.`]),
    )
    expect(citedDocuments(answer)).toEqual(Object.keys(DAYS))
  })

  test('marks a figure given to the wrong document, and quotes the documents that the model left out', async () => {
    const answer = await compare(
      () => "Alder's notice period is 10 days. Birch has a notice period of 30 days, while Cedar has 20 days.",
    )
    expect(answer.sentences.slice(0, 2).map(({ support }) => support)).toEqual(['unchecked', 'unsupported'])
    expect(citedDocuments(answer)).toEqual(Object.keys(DAYS))
  })

  test('quotes all five with no model', async () => {
    expect(citedDocuments(await compare(null))).toEqual(Object.keys(DAYS))
  })
})
