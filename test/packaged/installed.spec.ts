import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { test as base, chromium, expect } from '@playwright/test'
import { writeBlankGguf } from '../../src-main/core/models/llama/blank-gguf.ts'
import { runProgram } from '../support/command.ts'
import { pictureOf, scanOf } from '../support/scan.ts'
import { typeset } from '../support/typeset.ts'
import { stepsIn } from '../support/window-steps.ts'
import { createWorkspace, ROOT, SAMPLE_PDF } from '../support/workspace.ts'

const installed = JSON.parse(process.env.TEST_INSTALLED)
const shell = process.platform === 'win32' ? ['cmd', '/c'] : []
const fixture = (name) => join(ROOT, 'test', 'fixtures', name)

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  workspace: async ({}, use) => {
    // The app chooses its own embedder, from what it carries.
    const workspace = await createWorkspace({ env: { PINCITE_EMBED_MODEL: '' } })
    const scan = await scanOf(await pictureOf((await typeset(['The keeper locks the gate at dusk.'])).bytes))
    await use({ ...workspace, scan: workspace.file('my scan.pdf', scan) })
    workspace.dispose()
  },
})

/** The fuses shut out Node's inspector, so the app is reached through Chromium's. */
async function launch(env, ...files) {
  const child = spawn(installed.app, ['--remote-debugging-port=0', ...files], { env })
  const exited = once(child, 'exit')
  let said = ''
  const address = await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => {
      said += text
      const found = /ws:\/\/\S+(?=\s)/.exec(said)
      if (found) resolve(found[0])
    })
    exited.then(() => reject(new Error(`The app ended: ${said}`)), reject)
  })
  const [context] = (await chromium.connectOverCDP(address)).contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  return { ...(await stepsIn(page)), quit: () => page.close().then(() => exited) }
}

test('a PDF, a scan and a Word file are imported and cited, and all is there after a restart', async ({
  workspace,
}) => {
  const first = await launch(workspace.env, SAMPLE_PDF)
  await first.drop([workspace.scan, fixture('lease.docx')])
  await first.page.getByRole('heading', { name: '3 documents' }).waitFor()
  async function expectCited(question, quote, mark) {
    await first.ask(question)
    await expect(first.lastTurn.locator('.answer')).toContainText(quote)
    await first.lastTurn.getByRole('button', { name: 'Citation 1' }).first().click()
    await expect(first.page.locator(mark).first()).toBeInViewport()
  }
  await expectCited('When does the keeper lock the gate?', 'at dusk', '.highlight')
  await expectCited('How much is the rent of the workshop?', '900 euros', '.cited')
  await expectCited('What interest do late payments bear?', '1.5% a month', '.highlight')
  expect(first.errors).toEqual([])
  expect(await first.quit()).toEqual([0, null])

  const { page, lastTurn, quit } = await launch(workspace.env)
  await expect(page.locator('.turn')).toHaveCount(3)
  await lastTurn.getByRole('button', { name: 'Citation 1' }).first().click()
  await expect(page.locator('.highlight').first()).toBeInViewport()
  await quit()
})

test('the command reads, searches by meaning and answers, with no display', async ({ workspace }) => {
  const { DISPLAY: _none, ...env } = workspace.env
  async function pincite(...args) {
    const run = await runProgram([...shell, installed.command, '--json', ...args], env)
    expect(run.status, run.stderr + run.stdout).toBe(0)
    return run.json()
  }
  const picture = workspace.file('picture.png', await pictureOf((await typeset(['Dogs stay on a lead.'])).bytes))
  const added = await pincite('add', SAMPLE_PDF, workspace.scan, picture, fixture('lease.docx'), fixture('arabic.pdf'))
  expect(added.map(({ status }) => status)).toEqual(Array(5).fill('added'))
  // pdf.js reads this one, and OCR would be warned of if it could not.
  expect(added.at(-1).warnings).toEqual([])
  const [{ hits }] = await pincite('search', 'puppy leash rule')
  expect(hits[0].doc).toBe('picture.png')
  const [{ citations, coverage }] = await pincite('ask', 'What interest do late payments bear?')
  expect(citations[0].quote).toContain('1.5% a month')
  expect(coverage.ranking[0]).toMatchObject({ vector: expect.any(Number), reranker: expect.any(Number) })
})

test('a GGUF that the command imports writes a cited answer in the window', async ({ workspace }) => {
  const run = await runProgram([...shell, installed.command, 'models', 'import', process.env.TEST_GGUF], workspace.env)
  expect(run.status, run.stderr).toBe(0)
  const { page, ask, lastTurn, quit } = await launch(workspace.env, SAMPLE_PDF)
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await ask('What interest do late payments bear?')
  await expect(lastTurn.getByRole('button', { name: 'Citation 1' }).first()).toBeVisible({ timeout: 120_000 })
  await page.locator('.turn[aria-busy]').waitFor({ state: 'detached', timeout: 120_000 })
  await quit()

  const asking = [...shell, installed.command, '--json', 'ask', 'What interest do late payments bear?']
  const [answer] = (await runProgram(asking, workspace.env)).json()
  expect(answer).toMatchObject({ status: 'answered', mode: 'passages', model: 'chat' })
})

test('the command loads a model that is too large for Electron’s own allocator', async ({ workspace }) => {
  const path = join(workspace.folder, 'large.gguf')
  writeBlankGguf(path, { layers: 8, width: 4096 })
  const run = await runProgram([...shell, installed.command, '--json', 'models', 'import', path], workspace.env)
  expect(run.json(), run.stderr).toEqual([{ names: ['large'] }])
})

test('no CUDA file is installed', () => {
  const files = readdirSync(installed.resources, { recursive: true })
  expect(files.filter((file) => /llama-addon/.test(file))).not.toEqual([])
  expect(files.filter((file) => /cuda|cublas|tensorrt/i.test(file))).toEqual([])
})

test('the fuses are set', async () => {
  const wire = await getCurrentFuseWire(installed.app.replace(/(?<=\.app)\/.*/, ''))
  const wanted = {
    RunAsNode: true,
    EnableNodeOptionsEnvironmentVariable: false,
    EnableNodeCliInspectArguments: false,
    GrantFileProtocolExtraPrivileges: false,
    OnlyLoadAppFromAsar: true,
    EnableEmbeddedAsarIntegrityValidation: true,
  }
  const states = Object.keys(wanted).map((name) => [name, wire[FuseV1Options[name]] === FuseState.ENABLE])
  expect(Object.fromEntries(states)).toEqual(wanted)
})

test('the notices cover what is bundled into the window and the core, and the packages', () => {
  const notices = readFileSync(join(installed.resources, 'THIRD-PARTY-NOTICES.md'), 'utf8')
  for (const name of ['react', '@fontsource-variable/inter', 'commander', 'better-sqlite3'])
    expect(notices).toContain(`## ${name} - `)
})
