import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { embedWith } from '../../src-main/core/models/onnx/embedding'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER, findBuiltin, MODEL_FILES } from '../../src-main/core/models/onnx/files'
import { openBert } from '../../src-main/core/models/onnx/session'
import { downloadBuiltins } from '../../src-main/core/network/download'
import { Outbound } from '../../src-main/core/network/outbound'
import { startCore } from '../support/core'
import { listen } from '../support/loopback'
import { provisioned } from '../support/provision/cache.mjs'
import { SAMPLE_PDF } from '../support/workspace'

const { models } = provisioned()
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
    const embed = async (kind) => (await embedWith(await openBert(join(models, BUILTIN_EMBEDDER), { kind }), [text]))[0]
    const [native, wasm] = [await embed('native'), await embed('wasm')]
    expect(native.reduce((sum, value, i) => sum + value * wasm[i], 0)).toBeGreaterThan(0.97)
  })
})

test('a damaged model is reported, and keyword search serves', async () => {
  const modelFolders = []
  const { addFiles, call, file, folder, reopen } = await startCore({ env, modelFolders })
  for (const name of Object.values(MODEL_FILES)) file(join(BUILTIN_EMBEDDER, name), 'damaged')
  modelFolders.push(join(folder, 'files'))
  await reopen()
  await addFiles({ 'a.txt': 'The boiler is new.' })
  expect(await call('search', { text: 'boiler' })).toMatchObject({
    hits: [{ doc: 'a.txt' }],
    notices: [expect.stringContaining('cannot be loaded')],
  })
})

test('a download follows redirects, and keeps the model that came when the other does not', async () => {
  const { folder } = await startCore()
  const hub = await listen(({ url }, response) => {
    if (url.includes(BUILTIN_RERANKER)) return response.writeHead(403).end()
    return url.startsWith('/files') ? response.end(url) : response.writeHead(302, { location: `/files${url}` }).end()
  })
  const outbound = new Outbound(folder)
  onTestFinished(() => outbound.close().then(hub.close))
  const caller = { signal: new AbortController().signal, emit() {} }
  await expect(downloadBuiltins(outbound, folder, caller, `http://${hub.host}`)).rejects.toThrow(
    `${BUILTIN_RERANKER} (HTTP 403)`,
  )
  expect(readFileSync(join(findBuiltin([folder], BUILTIN_EMBEDDER), MODEL_FILES.weights), 'utf8')).toMatch(
    /^\/files\/.*\.onnx$/,
  )
  expect(findBuiltin([folder], BUILTIN_RERANKER)).toBeNull()
})
