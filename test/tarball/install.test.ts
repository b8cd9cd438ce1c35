import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { runProgram } from '../support/command'
import { listen } from '../support/loopback'
import { builtinModels, smallGguf } from '../support/provision/provision.mjs'
import { CAPABLE } from '../support/scripted-ollama'
import { createWorkspace, ROOT, SAMPLE_PDF } from '../support/workspace'

const INSTALL_MS = 1_800_000
const INTEREST = 'What interest do late payments bear?'
const { TEST_NODE, TEST_PATH, npm_execpath } = process.env
const scratch = mkdtempSync(join(tmpdir(), 'pincite-tarball-'))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

/** As a stranger has it: none of this project's npm settings, and not its Node. */
const strangers = (env) => ({
  ...Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^npm_(?:config_(?:local_)?prefix|package)/i.test(name)),
  ),
  PATH: TEST_PATH.replaceAll(ROOT, scratch),
})

async function succeed(command, env, cwd) {
  const run = await runProgram(command, strangers(env), { cwd })
  expect(run.status, run.stderr + run.stdout).toBe(0)
  return run
}

async function installFrom(name, source, variables = {}) {
  const project = join(scratch, name)
  mkdirSync(project)
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }')
  await succeed([TEST_NODE, npm_execpath, 'install', '--no-audit', source], { ...process.env, ...variables }, project)
  return project
}

async function workspaceIn(project, options) {
  const workspace = await createWorkspace(options)
  onTestFinished(workspace.dispose)
  const npx = [TEST_NODE, npm_execpath, 'exec', '--no', '--', 'pincite', '--json']
  return { ...workspace, pincite: async (...args) => (await succeed([...npx, ...args], workspace.env, project)).json() }
}

async function expectCheckedAnswerFromGguf(project) {
  const env = { PINCITE_EMBED_MODEL: 'builtin', PINCITE_MODEL_DIR: builtinModels() }
  const { pincite } = await workspaceIn(project, { env })
  await pincite('models', 'import', smallGguf())
  const [answer] = await pincite('ask', '--attach', SAMPLE_PDF, INTEREST)
  expect(answer).toMatchObject({ status: 'answered', mode: 'passages', model: 'smollm2-135m' })
  expect(answer.sentences.map(({ support }) => support)).toContain('supported')
  expect(answer.citations.map(({ quote }) => quote).join()).toContain('Late payments')
}

describe('from the tarball, where the download of ONNX Runtime fails', () => {
  let project
  beforeAll(async () => {
    await succeed([TEST_NODE, npm_execpath, 'pack', '--pack-destination', scratch], process.env, ROOT)
    const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'))
    // Its install script takes this for its proxy, and nothing listens there.
    const { host, close } = await listen(() => {})
    close()
    project = await installFrom('tarball', join(scratch, tarball), {
      ONNXRUNTIME_NODE_INSTALL: 'cuda12',
      GLOBAL_AGENT_HTTPS_PROXY: `http://${host}`,
      GLOBAL_AGENT_HTTP_PROXY: `http://${host}`,
    })
  }, INSTALL_MS)

  test('the built-in models run on WASM', async () => {
    expect(existsSync(join(project, 'node_modules', 'onnxruntime-node'))).toBe(false)
    const env = { PINCITE_EMBED_MODEL: 'builtin', PINCITE_MODEL_DIR: builtinModels() }
    const { pincite } = await workspaceIn(project, { env })
    await pincite('add', SAMPLE_PDF)
    const [{ citations, coverage }] = await pincite('ask', INTEREST)
    expect(citations[0].quote).toContain('1.5% a month')
    expect(coverage.ranking[0]).toMatchObject({ vector: expect.any(Number), reranker: expect.any(Number) })
  })

  test('an imported GGUF writes a checked answer, and no CUDA build came with the engine', async () => {
    await expectCheckedAnswerFromGguf(project)
    expect(readdirSync(join(project, 'node_modules', '@node-llama-cpp')).join()).not.toContain('cuda')
  })

  test('a Chinese answer that is streamed in broken characters arrives whole', async () => {
    const sentence = '每月租金为人民币八千元，应于每月五日前支付。'
    const { pincite, file } = await workspaceIn(project, { ollama: { models: [CAPABLE], reply: () => sentence } })
    const [answer] = await pincite('ask', '--attach', file('合同.txt', sentence), '每月租金是多少？')
    expect(answer).toMatchObject({ model: CAPABLE.name, sentences: [{ text: sentence, support: 'supported' }] })
  })

  test('a typed program opens a library, adds and asks', async () => {
    const { env } = await workspaceIn(project)
    const program = `import { openLibrary } from 'pincite'
      const library = await openLibrary({ chatModel: 'none' })
      await library.add([${JSON.stringify(SAMPLE_PDF)}])
      const { citations } = await library.ask(${JSON.stringify(INTEREST)})
      // @ts-expect-error
      citations.map(({ missing }) => missing)
      console.log(citations[0]?.quote)
      await library.close()`
    writeFileSync(join(project, 'program.ts'), program)
    const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')
    await succeed([process.execPath, tsc, '--strict', '--module', 'nodenext', 'program.ts'], env, project)
    expect((await succeed([TEST_NODE, 'program.js'], env, project)).stdout).toContain('1.5% a month')
  })
})

test(
  'from git, an imported GGUF writes a checked answer',
  async () => {
    await expectCheckedAnswerFromGguf(await installFrom('git', `git+${pathToFileURL(ROOT)}`))
  },
  INSTALL_MS,
)
