import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { citedBy, startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { CAPABLE } from '../support/scripted-ollama'
import { ROOT } from '../support/workspace'

const { models } = provisioned()
const FOLDER = join(ROOT, 'test', 'fixtures', 'near-copies')
const PAIRS = JSON.parse(readFileSync(join(FOLDER, 'pairs.json'), 'utf8'))
const ENGLISH = ['charter.md', 'accounts.md', 'study.md']

async function start(options = {}) {
  const core = await startCore({ env: { PINCITE_EMBED_MODEL: 'builtin' }, modelFolders: [models], ...options })
  await core.add(...[...ENGLISH, '租约.md'].map((name) => join(FOLDER, name)))
  async function check(text, doc = 'charter.md') {
    const checked = await core.call('check', { text, docs: [doc] })
    return { ...checked.sentences[0], cited: citedBy(checked, checked.sentences[0]), notices: checked.notices }
  }
  return { ...core, check }
}

describe.skipIf(!models)('with the entailment model', () => {
  test('true restatements pass, false near copies do not, and nothing true is red', async () => {
    const { check } = await start()
    const [truths, falsehoods] = [[], []]
    for (const doc of ENGLISH)
      for (const [truth, falsehood] of PAIRS[doc]) {
        truths.push((await check(truth, doc)).support)
        falsehoods.push((await check(falsehood, doc)).support)
      }
    const passing = (verdicts) => verdicts.filter((support) => support === 'supported').length / verdicts.length
    expect(passing(truths)).toBeGreaterThan(0.88)
    expect(passing(falsehoods)).toBeLessThan(0.06)
    expect(truths).not.toContain('unsupported')
  })

  test('a verdict has its reason, its line and the words that differ', async () => {
    const { check } = await start()
    expect(await check('Scottish law applies to the charter.')).toMatchObject({
      support: 'supported',
      reason: 'entailed',
      cited: 'This charter is governed by the law of Scotland.',
    })
    expect(await check('This charter is governed by the law of Ireland.')).toMatchObject({
      support: 'unsupported',
      reason: 'contradicted',
      differing: { said: ['Ireland'], source: expect.arrayContaining(['Scotland']) },
    })
    expect(await check('Tidewater Boats may terminate the charter at any time.')).toMatchObject({
      support: 'supported',
    })
    expect((await check('The Charterer may sail at night.')).support).not.toBe('supported')
  })

  test('what is said of one thing is not taken for another', async () => {
    const { addFiles, check } = await start()
    await addFiles({ 'yard.txt': 'Masts are stored free. Trailers are not.' })
    for (const thing of ['Trailers', 'Engines'])
      expect((await check(`${thing} are stored free.`, 'yard.txt')).support).toMatch(/^(?:partial|unsupported)$/)
  })

  test('words from unrelated lines are not put together', async () => {
    const { addFiles, call } = await start()
    await addFiles({ 'tax.txt': 'Under Maltese law, a yacht pays no duty on its fuel.' })
    const { sentences } = await call('check', { text: 'The charter is governed by Maltese law.' })
    expect(sentences[0].support).toMatch(/^(?:partial|unsupported)$/)
  })

  test('what is said to be absent is looked for', async () => {
    const { check } = await start()
    expect(await check('The contract does not mention parental leave.')).toMatchObject({
      support: 'supported',
      reason: 'absent',
    })
    expect(await check('The contract does not mention a deposit.')).toMatchObject({
      support: 'unsupported',
      reason: 'present',
      cited: expect.stringContaining('deposit'),
    })
    expect(await check('There is no risk of cancer.')).toMatchObject({ support: 'unchecked', reason: 'absent' })
  })

  test('a language that the model does not read has only its words compared', async () => {
    const { check } = await start()
    expect(await check('甲方承担屋顶的维修费用。', '租约.md')).toMatchObject({
      support: 'unchecked',
      reason: 'words_match',
    })
  })

  test('a model that fails to load lowers the label, and says so', async () => {
    const { folder } = await startCore()
    const broken = join(folder, 'models')
    cpSync(models, broken, { recursive: true })
    writeFileSync(join(broken, 'Xenova/nli-deberta-v3-xsmall/onnx/model_quantized.onnx'), 'cut short')
    const { check } = await start({ modelFolders: [broken] })
    expect(await check('The Owner must insure the hull.')).toMatchObject({
      support: 'unchecked',
      reason: 'words_match',
      notices: [expect.stringContaining('only words and figures were compared')],
    })
  })

  test('an answer that half declines is checked for what it does say', async () => {
    const written =
      'Overdue sums carry interest of 2% a month. Although a grace period is not specified in the agreement, the Charterer must pay a $500 late fee.'
    const { ask } = await start({ ollama: { models: [CAPABLE], reply: () => written } })
    const { sentences } = await ask('What happens if the hire is paid late?', { docs: ['charter.md'], mode: 'whole' })
    expect(sentences.map(({ support }) => support)).toEqual(['supported', 'unsupported'])
  })
})
