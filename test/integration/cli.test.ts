import { expect, onTestFinished, test } from 'vitest'
import { runProgram } from '../support/command'
import { CLI, createWorkspace, SAMPLE_MD, SAMPLE_PDF } from '../support/workspace'

async function terminal(nodeFlags = []) {
  const workspace = await createWorkspace()
  onTestFinished(workspace.dispose)
  const run = (args, input) => runProgram([process.execPath, ...nodeFlags, CLI, ...args], workspace.env, { input })
  return { ...workspace, run }
}

test('add, list, search and remove give one line of JSON for each result', async () => {
  const { run, file } = await terminal()
  const empty = file('empty.txt', '')
  const added = await run(['add', empty, SAMPLE_PDF, '--json'])
  expect(added.status).toBe(1)
  expect(added.json()).toEqual([
    { path: empty, error: { code: 'file_empty', message: 'The file is empty.' } },
    { path: SAMPLE_PDF, docId: expect.any(String), doc: 'supply-agreement.pdf', status: 'added', warnings: [] },
  ])
  expect((await run(['list', '--json'])).json()).toMatchObject([
    { doc: 'supply-agreement.pdf', path: SAMPLE_PDF, pageCount: 2, state: 'ready' },
  ])
  expect((await run(['search', 'mediation', '--top', '1', '--json'])).json()).toMatchObject([
    { hits: [{ page: 2, score: expect.any(Number) }] },
  ])
  expect((await run(['remove', 'nothing.pdf', 'supply-agreement.pdf'])).status).toBe(1)
  expect((await run(['list', '--json'])).stdout).toBe('')
})

test("the README's first example gives a cited answer, with advice on standard error", async () => {
  const { run } = await terminal()
  const { status, stdout, stderr } = await run([
    'ask',
    '--attach',
    SAMPLE_PDF,
    'What interest is charged on late payments?',
  ])
  expect(status).toBe(0)
  expect(stdout).toContain('Quoted from the documents:\n4.2 Late payments bear interest at 1.5% a month. [1]')
  expect(stdout).toContain('[1] supply-agreement.pdf, p. 1, §4.2')
  expect(stderr).toContain('pincite models download chat')
})

test('a batch answers in order, goes on past a bad line, and saves no chat', async () => {
  const { run } = await terminal()
  await run(['add', SAMPLE_MD])
  const lines = [
    { id: 'a', text: 'Which law governs?' },
    'not json',
    { id: 'b', text: 'x', docs: ['nothing'] },
    { id: 'c', text: 'Who won the regatta?' },
  ]
  const result = await run(
    ['ask', '--batch', '-'],
    lines.map((line) => (line.id ? JSON.stringify(line) : line)).join('\r\n'),
  )
  expect(result.status).toBe(1)
  expect(result.json().map(({ id, status, error, chat }) => [id, status ?? error.code, chat])).toEqual([
    ['a', 'answered', undefined],
    [undefined, 'usage', undefined],
    ['b', 'not_found', undefined],
    ['c', 'not_found', undefined],
  ])
})

test('parse prints Markdown, or lines and pages', async () => {
  const { run } = await terminal()
  expect((await run(['parse', SAMPLE_PDF])).stdout).toContain('| House blend | 18.00 | 18.90 |')
  const [{ pages, lines }] = (await run(['parse', SAMPLE_PDF, '--json'])).json()
  expect(pages).toEqual([1, 2].map((page) => ({ page, label: null, read: 'text' })))
  expect(lines[0]).toMatchObject({ n: 1, page: 1, boxes: [{ page: 1 }] })
})

test('status says what to do when Ollama does not answer', async () => {
  const { run } = await terminal()
  expect((await run(['status'])).stdout).toMatch(/does not answer[\s\S]*pincite models download chat/)
})

test.each([
  [['frobnicate']],
  [['ask']],
  [['ask', ' ']],
  [['ask', 'q', '--mode', 'fast']],
  [['search', 'q', '--top', '0']],
  [['add']],
])('%j is wrong usage', async (args) => {
  const { run } = await terminal()
  expect(await run(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/\w/) })
})

test.skipIf(process.platform === 'win32')(
  'escape sequences in a file or its name never reach the terminal',
  async () => {
    const { run, file } = await terminal()
    const path = file('odd\x1b[31m.txt', 'The alarm \x1b]0;title\x07rings \x1b[2Jat noon. '.padEnd(400, 'It is loud. '))
    for (const args of [
      ['add', path],
      ['list'],
      ['parse', path],
      ['search', 'alarm'],
      ['ask', 'When does the alarm ring?'],
    ]) {
      const { status, stdout, stderr } = await run(args)
      expect(status).toBe(0)
      expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/\p{Cc}/u)
    }
  },
)

test("under Node 20, it carries on with the project's own Node", async () => {
  const pretend =
    "Object.defineProperty(process.versions, 'node', { value: '20.0.0' }); process.execPath = 'old'; process.dlopen = () => process.exit(9)"
  const { run } = await terminal(['--import', `data:text/javascript,${pretend}`])
  expect(await run(['list'])).toMatchObject({ status: 0, stdout: expect.stringContaining('The library is empty') })
})

test('check marks each sentence, for a person and in JSON', async () => {
  const { run } = await terminal()
  await run(['add', SAMPLE_PDF])
  const draft = 'Neither party is liable for lost profits. Late payments bear interest at 4% a month.'
  expect((await run(['check', draft])).stdout).toMatch(
    /profits\. \[1\] Late .* \[2\] \(Not supported\. .*\)[\s\S]*1 supported, 1 not supported/,
  )
  const [{ id, sentences }] = (await run(['check', '--batch', '-'], JSON.stringify({ id: 'a', text: draft }))).json()
  expect([id, ...sentences.map(({ support }) => support)]).toEqual(['a', 'supported', 'unsupported'])
})

test('check exports the draft with comments, and never over another file', async () => {
  const { run, file } = await terminal()
  await run(['add', SAMPLE_PDF])
  const path = `${file('draft.txt', 'Late payments bear interest at 4% a month.')}.docx`
  const check = () => run(['check', '--file', path.slice(0, -5), '--export', path])
  await check()
  expect((await run(['parse', path])).stdout).toContain('Comment by Pincite: Not supported')
  expect((await check()).stderr).toContain('is there already')
})

test('table gives a row for each document, as text, JSON or CSV', async () => {
  const { run, file } = await terminal()
  await run(['add', SAMPLE_PDF, file('bees.txt', 'Bees make honey.')])
  const table = (...flags) => run(['table', 'Where do disputes go?', 'What do bees make?', ...flags])
  expect((await table('--json')).json().map(({ doc, cells }) => [doc, ...cells.map(({ status }) => status)])).toEqual([
    ['bees.txt', 'not_found', 'answered'],
    ['supply-agreement.pdf', 'answered', 'not_found'],
  ])
  expect((await table()).stdout).toMatch(/^bees\.txt\n {2}Where do disputes go\?\n {4}Not found\n/)
  expect((await table('--csv')).stdout).toMatch(/^\ufeff"Document",.*\r\n"bees\.txt","Not found"/)
})

test.skipIf(process.platform !== 'linux')(
  'status names the runtime, and says what to do about the slow one',
  async () => {
    const { env } = await terminal()
    async function status(...flags) {
      const [{ runtime, advice }] = (
        await runProgram([process.execPath, ...flags, CLI, 'status', '--json'], {
          ...env,
          PINCITE_EMBED_MODEL: 'builtin',
        })
      ).json()
      return [runtime, advice.some((line) => line.includes('ONNXRUNTIME_NODE_INSTALL'))]
    }
    expect(await status()).toEqual(['native', false])
    expect(await status('--import', `${import.meta.dirname}/../support/without-native-runtime.mjs`)).toEqual([
      'wasm',
      true,
    ])
  },
)
