import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { ENGLISH_EMBEDDER } from '../../src-main/core/models/onnx/catalogue'
import { embedWith } from '../../src-main/core/models/onnx/embedding'
import { encoderIn } from '../../src-main/core/models/onnx/files'
import { openSession } from '../../src-main/core/models/onnx/session'
import { startCore } from '../support/core'
import { provisioned } from '../support/provision/cache.mjs'
import { scriptedHub } from '../support/scripted-hub'
import { SAMPLE_PDF } from '../support/workspace'

const { models } = provisioned()
const EMBEDDER = ENGLISH_EMBEDDER.source
const env = { PINCITE_EMBED_MODEL: 'builtin' }

describe.skipIf(!models)('the built-in models', () => {
  const start = () => startCore({ env, modelFolders: [models] })

  test('a short follow-up on another topic is answered', async () => {
    const { add, ask } = await start()
    await add(SAMPLE_PDF)
    await ask('What interest is charged on late payments?', { chat: 'c' })
    const { answer, coverage } = await ask('And disputes?', { chat: 'c' })
    expect([coverage.query, answer]).toEqual(['disputes', expect.stringContaining('mediation')])
    expect((await ask('And giraffes?', { chat: 'c' })).status).toBe('not_found')
  })

  test('keywords work at once, and vectors then find text that shares no word with the question', async () => {
    const { addFiles, call, search, reopen } = await start()
    await addFiles({
      'pets.md': 'Dogs and cats are forbidden in the flat.',
      'rent.md': 'Rent is payable monthly by transfer.',
    })
    expect((await call('library.list')).map(({ state }) => state)).toEqual(['indexing', 'indexing'])
    expect((await search('monthly rent'))[0].doc).toBe('rent.md')
    await reopen()
    await call('library.index')
    expect((await call('library.list')).map(({ state }) => state)).toEqual(['ready', 'ready'])
    expect((await search('Can I keep a puppy?'))[0].doc).toBe('pets.md')
  })

  test('they answer what the document says, and decline what it does not', async () => {
    const { add, ask, call } = await start()
    await add(SAMPLE_PDF)
    await call('library.index')
    expect((await ask('How much notice is needed to end the agreement?')).citations[0].section).toBe('§7.2')
    expect((await ask('Who repairs the roof of the warehouse?')).status).toBe('not_found')
  })

  test('they leave other languages alone', async () => {
    const { addFiles, call, search } = await start()
    await addFiles({ '合同.md': '押金为两个月的租金。', 'vertrag.md': 'Die Kaution ist vor dem Einzug zu zahlen.' })
    expect((await call('status')).library.pendingVectors).toBe(0)
    expect((await search('押金')).map(({ doc }) => doc)).toEqual(['合同.md'])
  })

  test('the WASM runtime agrees with the native one, on text beyond the window too', async () => {
    const text = 'The harbour freezes in winter. '.repeat(120)
    const encoder = encoderIn(join(models, EMBEDDER))
    const embed = async (kind) =>
      (await embedWith(await openSession(encoder, { kind }), ENGLISH_EMBEDDER, 'text', [text]))[0]
    const [native, wasm] = [await embed('native'), await embed('wasm')]
    expect(native.reduce((sum, value, i) => sum + value * wasm[i], 0)).toBeGreaterThan(0.97)
  })

  test('a download keeps the model that came when the other does not, and fetches only that one the next time', async () => {
    let refused = 'ms-marco'
    const hub = await scriptedHub((path) => {
      const file = join(models, path.replace(/resolve\/[^/]+/, ''))
      return !path.includes(refused) && existsSync(file) && readFileSync(file)
    })
    onTestFinished(hub.close)
    const { call } = await startCore({ env: { ...env, HF_ENDPOINT: hub.url } })
    await expect(call('models.download')).rejects.toThrow(/ms-marco.*HTTP 403/)
    expect((await call('status')).models).toMatchObject({ embed: EMBEDDER, rerank: null })
    refused = EMBEDDER
    await call('models.download')
    expect((await call('status')).builtinsMissing).toBe(false)
  })

  describe('an encoder of the user’s own', () => {
    const MANIFEST = { source: 'mine/encoder', role: 'embed', languages: 'many', prefixes: { query: 'q: ', text: '' } }

    async function startWithCopy() {
      const core = await startCore({ env: { PINCITE_EMBED_MODEL: '' } })
      const path = join(core.folder, 'copy')
      cpSync(join(models, EMBEDDER), path, { recursive: true })
      const write = (name, value) => writeFileSync(join(path, name), JSON.stringify(value))
      write('pincite-model.json', MANIFEST)
      await core.call('models.import', { path })
      await core.call('models.choose', { embed: MANIFEST.source })
      return { ...core, path, write }
    }

    async function expectSearchByMeaning({ addFiles, call, search }) {
      await addFiles({ 'pets.md': 'Dogs and cats are forbidden in the flat.', 'rent.md': 'Rent is payable monthly.' })
      await call('library.index')
      expect((await search('Can I keep a puppy?'))[0].doc).toBe('pets.md')
    }

    test('runs by its manifest', async () => expectSearchByMeaning(await startWithCopy()))

    test('is not replaced by one that is faulty, and the fault is named', async () => {
      const core = await startWithCopy()
      const { call, path, write } = core
      const expectRefusal = (reason) => expect(call('models.import', { path })).rejects.toThrow(reason)
      write('pincite-model.json', { ...MANIFEST, weights: ['../outside.onnx'] })
      await expectRefusal(/pincite-model\.json.*weights/)
      write('pincite-model.json', { ...MANIFEST, role: 'rerank' })
      await expectRefusal('not that of a model to rerank with')
      write('pincite-model.json', MANIFEST)
      const tokenizer = JSON.parse(readFileSync(join(path, 'tokenizer.json'), 'utf8'))
      delete tokenizer.model.vocab['[SEP]']
      write('tokenizer.json', { ...tokenizer, added_tokens: [] })
      await expectRefusal('lacks [SEP]')
      await core.reopen()
      await expectSearchByMeaning(core)
    })
  })
})

test('a damaged model is reported, and keyword search serves', async () => {
  const modelFolders = []
  const { addFiles, call, file, folder, reopen } = await startCore({ env, modelFolders })
  for (const name of ['tokenizer.json', 'tokenizer_config.json', 'onnx/model.onnx'])
    file(join(EMBEDDER, name), 'damaged')
  modelFolders.push(join(folder, 'files'))
  await reopen()
  await addFiles({ 'a.txt': 'The boiler is new.' })
  expect(await call('search', { text: 'boiler' })).toMatchObject({
    hits: [{ doc: 'a.txt' }],
    notices: [expect.stringContaining('cannot be loaded')],
  })
})
