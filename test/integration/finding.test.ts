import { describe, expect, test } from 'vitest'
import { toNode } from '../../src-main/core/search/nodes'
import { openLibrary } from '../../src-main/core/store/open'
import { getPassages } from '../../src-main/core/store/passages'
import { startCore } from '../support/core'
import { CAPABLE } from '../support/scripted-ollama'
import { FILLER, typeset } from '../support/typeset'
import { SAMPLE_MD } from '../support/workspace'

describe('keywords', () => {
  const FILES = {
    'english.txt': 'The licence terminates when the patents expire.',
    'german.txt': 'Die Kündigungsfrist für den Mietvertrag ist mit Herrn Müller vereinbart.',
    'arabic.txt': 'يلتزم المستأجر بدفع الإيجار في بداية الشهر.',
    'simplified.txt': '买方应当承担违约责任。',
    'traditional.txt': '雙方應對商業機密予以保護。',
    'japanese.txt': '家賃は毎月末日までに支払うものとする。',
    'korean.txt': '보증금은 계약이 끝나면 돌려준다.',
  }

  test('find a word in any of its forms, in each language', async () => {
    const { addFiles, search } = await startCore()
    await addFiles(FILES)
    const wanted = {
      termination: 'english.txt',
      Kündigung: 'german.txt',
      Vertrag: 'german.txt',
      Mueller: 'german.txt',
      ايجار: 'arabic.txt',
      للمستأجرين: 'arabic.txt',
      違約: 'simplified.txt',
      机密: 'traditional.txt',
      家賃: 'japanese.txt',
      보증금을: 'korean.txt',
    }
    for (const [word, doc] of Object.entries(wanted)) expect([word, (await search(word))[0]?.doc]).toEqual([word, doc])
  })

  test('a word is passed over only in the language whose grammar it is, and never in capitals', async () => {
    const { addFiles, search } = await startCore()
    await addFiles({
      'study.txt': 'The trial enrolled forty patients with ALS and was funded by the WHO.',
      'van.txt': 'The carrier insures the van against theft.',
      'boat.txt': 'The owner insures the boat.',
      'people.txt': 'The tenant who leaves early pays for the cleaning.',
    })
    const first = async (text) => (await search(text))[0]?.doc
    expect([await first('ALS'), await first('WHO'), await first('Who insures the van?')]).toEqual([
      'study.txt',
      'study.txt',
      'van.txt',
    ])
  })

  test('a search for what matches leaves out a phrase that is nowhere, and puts the very words first', async () => {
    const { addFiles, search } = await startCore()
    await addFiles({
      'loose.txt': 'Notice, notice: the period of notice.',
      'exact.txt': 'Whatever else is agreed by then, the notice period runs on.',
    })
    const found = async (text) => (await search(text, { matchingOnly: true })).map(({ doc }) => doc)
    expect([await found('notice period'), await found('"period notice"')]).toEqual([['exact.txt', 'loose.txt'], []])
  })

  test('query syntax is only text', async () => {
    const { addFiles, search } = await startCore()
    await addFiles(FILES)
    expect(await search('patents" OR (x NEAR y)* ^ -- \' terms:')).toMatchObject([{ doc: 'english.txt' }])
    expect(await search('"?"')).toEqual([])
  })

  test.each([
    [
      'Who paid invoice INV-2024-017?',
      'Invoice INV-2024-017 is settled.',
      'Who paid the invoice? In 2024 invoice INV-2017-024 was paid, and 017 was paid.',
    ],
    ['Which payment was 1,250?', 'The last came to 1,250.', 'One payment was 250 and another payment was 1.'],
    [
      'Where is "time of the essence" said?',
      'For delivery, repairs and notices alike, time of the essence applies.',
      'It is said that the essence is time.',
    ],
  ])('%s matches exactly', async (question, right, decoy) => {
    const { addFiles, search } = await startCore()
    await addFiles({ 'a.txt': decoy, 'b.txt': right, 'c.txt': 'Other.', 'd.txt': 'More.', 'e.txt': 'Rest.' })
    expect((await search(question))[0].quote).toBe(right)
  })

  test('an abbreviation and its long form find each other', async () => {
    const { addFiles, call } = await startCore()
    await addFiles({
      'plan.md':
        '## Terms\n\nWe set a Recovery Time Objective (RTO).\n\n## Mail\n\nThe RTO is four hours.\n\n## Web\n\nThe recovery time objective is one day.',
    })
    const long = await call('search', { text: 'recovery time objective' })
    expect(long.query).toBe('recovery time objective (RTO)')
    for (const { hits } of [long, await call('search', { text: 'RTO' })])
      expect(hits.map(({ section }) => section).sort()).toEqual(['Mail', 'Terms', 'Web'])
  })
})

describe('where the question points', () => {
  test('a company and a year favour their document', async () => {
    const { addFiles, search } = await startCore()
    await addFiles({
      'BLUEHERON_2023.txt': 'We had 410 staff at year end, against 380 in 2024 plans.',
      'BLUEHERON_2024.txt': 'We had 455 staff at year end.',
      'REDFOX_2024.txt': 'Staff, staff and more staff: how many staff we had in 2024 was 12.',
    })
    expect((await search('How many staff did Blue Heron have in FY2024?'))[0].doc).toBe('BLUEHERON_2024.txt')
    expect((await search('How many staff did Blue Heron have in 2023?'))[0].doc).toBe('BLUEHERON_2023.txt')
  })

  test('a page, and a measure that is computed from a statement', async () => {
    const rows = [
      'Cash',
      'Receivables',
      'Inventories',
      'Total current assets',
      'Plant',
      'Total assets',
      'Total current liabilities',
      'Equity',
    ]
    const statement = [
      '## Consolidated Balance Sheets',
      '(In thousands)',
      ['Item', '2025', '2024'],
      ...rows.map((row, i) => [row, `${i + 1}10`, `${i + 1}05`]),
    ]
    const { addFiles, ask, search, ollama } = await startCore({ ollama: { models: [CAPABLE] } })
    await addFiles({
      'report.pdf': (
        await typeset(['Our current plans keep the staff ratio low.', '\f', ...FILLER.slice(0, 5), '\f', ...statement])
      ).bytes,
    })
    expect((await search('What is said on page 2?'))[0].page).toBe(2)
    const scores = (await search('What are the plans for staff and the total current assets?')).map(
      ({ score }) => score,
    )
    expect([scores.length > 1, scores]).toEqual([true, scores.toSorted((a, b) => b - a)])
    await ask('What is the current ratio?')
    expect(ollama.chats()[0].prompt).toMatch(
      /\(In thousands\)[\s\S]*2025 \| 2024[\s\S]*Total current assets \| 2025: 410[\s\S]*Total current liabilities \| 2025: 710/,
    )
    expect(JSON.stringify(ollama.chats()[0].body.format)).toContain('Total current liabilities, 2025')
  })

  test('evidence brings the clause that it refers to and the terms that it uses', async () => {
    const { add, ask, ollama } = await startCore({ ollama: { models: [{ name: 'small:1b', parameters: 1e9 }] } })
    await add(SAMPLE_MD)
    await ask('What is the total liability limited to?')
    expect(ollama.chats()[0].prompt).toContain('shall indemnify the Customer')
    await ask('Within how many hours is a delivery replaced?')
    expect(ollama.chats().at(-1).prompt).toContain('"Quality Failure" means')
  })

  test('a follow-up keeps its subject, a new subject drops it, and the query is shown', async () => {
    const { add, ask } = await startCore()
    await add(SAMPLE_MD)
    await ask('When does the agreement start?', { chat: 'c' })
    expect((await ask('Does it renew?', { chat: 'c' })).coverage.query).toBe(
      'When does the agreement start? Does it renew?',
    )
    expect((await ask('What interest do late payments bear?', { chat: 'c' })).coverage.query).toBe(
      'What interest do late payments bear?',
    )
  })
})

test('passages are nodes, linked to their document and to each other', async () => {
  const { add, home } = await startCore()
  const [{ docId }] = await add(SAMPLE_MD)
  const db = openLibrary(home)
  const [first, second, third] = getPassages(db, [1, 2, 3]).map(toNode)
  db.close()
  expect([second.sourceNode.nodeId, second.prevNode.nodeId, second.nextNode.nodeId]).toEqual([
    docId,
    first.id_,
    third.id_,
  ])
  expect(first.prevNode).toBeUndefined()
})

describe('an Ollama embedder', () => {
  const CONCEPTS = [/deposit|押金/i, /pets?\b|宠物/i, /parking|停车/i]
  const embedder = (name, more) => ({ name, capabilities: ['embedding'], ...more })
  const embed = (text) => [...CONCEPTS.map((concept) => Number(concept.test(text))), 0.1]
  const LEASE = {
    'lease.md': '## One\n\nThe deposit is 900.\n\n## Two\n\nPets are welcome.\n\n## Three\n\nParking is free.',
  }
  const start = (models) => startCore({ env: { PINCITE_EMBED_MODEL: models[0].name }, ollama: { models, embed } })

  test('finds and quotes text in another language than the question', async () => {
    const { addFiles, ask, call } = await start([embedder('multi:1')])
    await addFiles(LEASE)
    await call('library.index')
    expect((await ask('可以养宠物吗？')).answer).toBe('Pets are welcome. [1]')
  })

  test('the first answer about an attached file has its vectors, and the rest of the queue waits', async () => {
    const { addFiles, ask, call, file } = await start([embedder('multi:1')])
    await addFiles({ 'other.txt': 'Parking costs extra.' })
    const { answer } = await ask('可以养宠物吗？', { attachments: [{ path: file('lease.md', LEASE['lease.md']) }] })
    expect([answer, (await call('status')).library.pendingVectors]).toEqual(['Pets are welcome. [1]', 1])
  })

  test('a change of embedder rebuilds while search goes on, and never mixes vectors', async () => {
    const { addFiles, call, ollama, reopen, search } = await start([embedder('multi:1'), embedder('multi:2')])
    await addFiles(LEASE)
    await call('library.index')
    // Another length and another order: a comparison with the old vectors would fail, or find the wrong passage.
    ollama.embed = (text) => [0, ...embed(text).reverse()]
    await reopen({ PINCITE_EMBED_MODEL: 'multi:2' })
    expect((await call('library.list'))[0].state).toBe('indexing')
    expect(await search('押金')).toEqual([])
    expect((await search('deposit'))[0].section).toBe('One')
    await call('library.index')
    expect((await search('押金'))[0].section).toBe('One')
  })

  test('new weights under the same name are indexed anew', async () => {
    const { addFiles, call, ollama, search } = await start([embedder('multi:1')])
    await addFiles(LEASE)
    await call('library.index')
    ollama.models = [embedder('multi:1', { digest: 'newer' })]
    expect(await search('押金')).toEqual([])
    expect((await call('status')).library.pendingVectors).toBe(3)
  })

  test('text beyond its window is embedded in pieces, with its task prefix', async () => {
    const { addFiles, call, ollama, search } = await start([embedder('nomic-embed-text-v2:1', { maxChars: 200 })])
    await addFiles({ 'long.md': `${FILLER.slice(0, 15).join(' ')} Parking is free.`, 'short.md': 'Nothing here.' })
    await call('library.index')
    expect((await search('停车'))[0].doc).toBe('long.md')
    const asked = ollama.requests.map(({ body }) => body).filter(({ input }) => input?.join().includes('停车'))
    expect(asked).toMatchObject([{ input: ['search_query: 停车'], truncate: false }])
  })

  test('if it is down, keywords serve and a notice says so', async () => {
    const { addFiles, call, ollama } = await start([embedder('multi:1')])
    ollama.down = true
    await addFiles(LEASE)
    await expect(call('library.index')).rejects.toMatchObject({ code: 'ollama_unreachable' })
    expect(await call('search', { text: 'parking' })).toMatchObject({
      hits: [{ section: 'Three' }],
      notices: [expect.stringContaining('without vectors')],
    })
  })
})

test('across languages, one telling line lifts a passage whose own vector is blurred', async () => {
  // The first number stands for "about dogs", the second for anything else.
  const embed = (text) => [
    (text.match(/dog|狗/g) ?? []).length + (/pet/.test(text) ? 1 : 0),
    (text.match(/rent|pet/g) ?? []).length,
  ]
  const { addFiles, call, ask } = await startCore({
    ollama: { models: [{ name: 'vec:1', capabilities: ['embedding'] }], embed },
    env: { PINCITE_EMBED_MODEL: 'vec:1' },
  })
  await addFiles({
    'a.txt': 'There is a fee for each pet.',
    'b.txt': 'The dog is welcome, and so is the other dog. The rent is high. The rent is due. The rent is fixed.',
    'c.txt': 'The rent is paid by transfer.',
  })
  await call('library.index')
  const [first, second] = (await ask('可以养狗吗？')).coverage.ranking
  expect([first.doc, second.doc, first.fused < second.fused]).toEqual(['b.txt', 'a.txt', true])
})
