import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { runProgram } from '../support/command.ts'
import { tripwire } from '../support/loopback.ts'
import { pictureOf, scanOf } from '../support/scan.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { typeset } from '../support/typeset.ts'
import { CLI, createWorkspace, ROOT, SAMPLE_PDF } from '../support/workspace.ts'
import { addressesIn, tracedTo } from './trace.ts'

const INTEREST = 'What interest do late payments bear?'
const fixture = (name) => join(ROOT, 'test', 'fixtures', name)

/** A scan, and documents and a model whose text points at a listener of ours. */
async function setting() {
  const wire = await tripwire()
  const markup = `![x](http://${wire.host}/a.png) <img src="http://${wire.host}/b"> <script src="http://${wire.host}/c"></script>`
  const contents = {
    'scan.pdf': await scanOf(await pictureOf((await typeset(['The keeper locks the gate at dusk.'])).bytes)),
    'page.html': `<html><link rel="stylesheet" href="http://${wire.host}/d"><p>The lamp is blue.</p>${markup}</html>`,
    'note.md': `The door is green. ${markup}`,
    'table.csv': `Name,Link\nShed,"=WEBSERVICE(""http://${wire.host}/e"")"\n`,
  }
  return {
    options: {
      env: { PINCITE_EMBED_MODEL: 'builtin', PINCITE_MODEL_DIR: process.env.TEST_MODELS },
      ollama: { models: [CAPABLE], reply: () => `Late payments bear 1.5% interest. ${markup}` },
    },
    filesIn: ({ file }) => [
      SAMPLE_PDF,
      fixture('lease.docx'),
      fixture('arabic.pdf'),
      ...Object.entries(contents).map(([name, content]) => file(name, content)),
    ],
  }
}

function expectOnlyOllama(log, ollama) {
  const trace = readFileSync(log, 'latin1')
  // The trace has to have reached the native runtime and OCR, or its silence would prove nothing.
  expect(['libonnxruntime', 'eng.traineddata', 'libpdfium'].filter((name) => !trace.includes(name))).toEqual([])
  expect(addressesIn(log)).toEqual([ollama.host])
}

test('only loopback exists here, and the trace sees a connection made by a child process', async () => {
  expect([Object.keys(networkInterfaces()), process.env.CI]).toEqual([['lo'], undefined])
  const [{ folder, env, dispose }, wire] = [await createWorkspace(), await tripwire()]
  const log = join(folder, 'trace')
  await runProgram(
    [...tracedTo(log), 'sh', '-c', '"$0" -e "$1"; true', process.execPath, `fetch('http://${wire.host}')`],
    env,
  )
  expect(addressesIn(log)).toEqual([wire.host])
  dispose()
})

test('the command line connects to Ollama and to nothing else', async () => {
  const { options, filesIn } = await setting()
  const workspace = await createWorkspace(options)
  const { folder, env, ollama } = workspace
  const log = join(folder, 'trace')
  async function pincite(...args) {
    const { status, stdout, stderr } = await runProgram([...tracedTo(log), process.execPath, CLI, ...args], env)
    expect(status, stderr).toBe(0)
    return stdout
  }
  await pincite('add', ...filesIn(workspace))
  expect(await pincite('search', 'Who locks the gate?')).toContain('keeper')
  expect(await pincite('ask', INTEREST)).toContain('1.5%')
  await pincite('check', 'The lamp is blue.')
  await pincite('table', '--csv', 'What colour is the door?')
  await pincite('index', 'export', join(folder, 'index'))
  await pincite('backup', join(folder, 'backup'))
  expectOnlyOllama(log, ollama)
  workspace.dispose()
})

test('the built-in engine writes an answer, with no connection at all', async () => {
  const { folder, env, dispose } = await createWorkspace({ env: { PINCITE_CHAT_MODEL: process.env.TEST_GGUF } })
  const log = join(folder, 'trace')
  const pincite = (...args) => runProgram([...tracedTo(log), process.execPath, CLI, '--json', ...args], env)
  const [answer] = (await pincite('ask', '--attach', SAMPLE_PDF, INTEREST)).json()
  expect(answer).toMatchObject({ model: 'chat', usage: { outputTokens: expect.any(Number) } })
  expect(readFileSync(log, 'latin1')).toContain('llama-addon.node')
  expect(addressesIn(log)).toEqual([])
  dispose()
})

test('the window connects to Ollama and to nothing else', async ({ start }) => {
  const { options, filesIn } = await setting()
  const opened = await start({
    ...options,
    program({ file, folder }) {
      const command = [...tracedTo(join(folder, 'trace')), process.env.TEST_ELECTRON].map((word) => `'${word}'`)
      const script = file('traced-electron', `#!/bin/sh\nexec ${command.join(' ')} "$@"\n`)
      chmodSync(script, 0o755)
      return script
    },
  })
  const { app, page, drop, ask, lastTurn, button, menu, choose, message, folder, ollama } = opened
  await drop(filesIn(opened))
  await page.getByRole('heading', { name: '7 documents' }).waitFor()
  for (const name of ['page.html', 'note.md', 'table.csv', 'scan.pdf']) {
    await page.locator('.library-row').getByText(name).click()
    await page.getByRole('main').getByLabel(name, { exact: true }).waitFor()
  }
  // Misspelt words are what would wake a spellchecker.
  await message.pressSequentially('Teh intrest ')
  await ask(INTEREST)
  await lastTurn.getByRole('button', { name: 'Citation 1' }).first().click()
  await page.locator('.highlight').first().waitFor()
  for (const kind of ['Markdown', 'Word', 'PDF']) {
    await choose(join(folder, kind))
    await menu(button(`Actions for ${INTEREST}`), `Export as ${kind}…`)
    await expect.poll(() => existsSync(join(folder, kind))).toBe(true)
  }
  await page.keyboard.press('Control+Shift+F')
  await page.keyboard.type('keeper')
  await page.keyboard.press('Enter')
  await page.locator('mark').getByText('keeper').first().waitFor()
  await app.close()
  expectOnlyOllama(join(folder, 'trace'), ollama)
})
