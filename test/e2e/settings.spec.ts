import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from '@playwright/test'
import Database from 'better-sqlite3'
import { writeBlankGguf } from '../../src-main/core/models/llama/blank-gguf.ts'
import { test } from '../support/app.ts'
import { provisioned } from '../support/provision/cache.mjs'
import { scriptedHub } from '../support/scripted-hub.ts'
import { SAMPLE_PDF } from '../support/workspace.ts'

test('with no Ollama, one click downloads a model that then writes a cited answer', async ({ start }) => {
  const { gguf } = provisioned()
  test.skip(!gguf, 'The small model could not be had')
  test.slow()
  const weights = readFileSync(gguf)
  const hub = await scriptedHub((path) => path.endsWith('.gguf') && weights)
  const { page, ask, lastTurn } = await start({ env: { HF_ENDPOINT: hub.url }, args: () => [SAMPLE_PDF] })
  await page.getByTitle('Settings…').click()
  await page.locator('.offer.recommended').getByRole('button', { name: 'Download' }).click()
  await expect(page.locator('.model-status')).toContainText(/qwen/i, { timeout: 120_000 })
  hub.close()
  await page.keyboard.press('Escape')
  await ask('What interest do late payments bear?')
  await page.locator('.turn[aria-busy]').waitFor({ state: 'detached', timeout: 120_000 })
  await expect(lastTurn).toContainText(/qwen/i)
  await lastTurn.getByRole('button', { name: 'Citation 1' }).first().click()
  await expect(page.locator('.highlight').first()).toBeInViewport()
})

test('a model too large for Electron’s own allocator is loaded', async ({ start }) => {
  const { page, button, choose, folder } = await start()
  const path = join(folder, 'large.gguf')
  // 1.2 GB, which is asked for in one piece.
  writeBlankGguf(path, { layers: 8, width: 4096 })
  await page.getByTitle('Settings…').click()
  await choose(path)
  await button('From a file…').click()
  await expect(page.getByText('Added large')).toBeVisible({ timeout: 100_000 })
})

test('Ollama is found once it runs, and a recommended model is downloaded with a cancel and a resume, then timed', async ({
  start,
}) => {
  const { page, button, ollama } = await start()
  await page.getByTitle('Settings…').click()
  await expect(page.getByRole('dialog')).toContainText(`Not found at http://${ollama.host}`)
  ollama.down = false
  await button('Look again').click()

  ollama.pull = (_name, send) => send({ digest: 'a', total: 2e9, completed: 5e8 })
  const offer = page.locator('.offer', { hasText: 'through Ollama' }).first()
  await offer.getByRole('button', { name: 'Download' }).click()
  await page.getByText('500.0 MB / 2.0 GB').waitFor()
  await button('Cancel').click()
  ollama.pull = (name, send, response) => {
    ollama.models.push({ name, size: 2e9, parameters: 4e9 })
    send({ status: 'success' })
    response.end()
  }
  await button('Resume').click()
  await expect(page.getByRole('radio', { name: /^qwen.* 2\.0 GB/ })).toBeChecked()
  await expect(page.getByRole('dialog')).toContainText('Reads 75 words a second')
})

test('the window, its menus and the core’s errors turn Chinese, and the theme dark, and both last', async ({
  start,
}) => {
  const first = await start()
  await first.page.keyboard.press('ControlOrMeta+,')
  await first.page.getByRole('tab', { name: 'General' }).click()
  await first.page.getByRole('radio', { name: 'Dark' }).check()
  await first.page.getByRole('radio', { name: '简体中文' }).click()
  const menus = (app) =>
    app.evaluate(({ Menu, nativeTheme }) => [
      nativeTheme.themeSource,
      ...Menu.getApplicationMenu().items.map(({ label }) => label),
    ])
  await expect.poll(() => menus(first.app)).toEqual(expect.arrayContaining(['dark', '文件']))
  await first.app.close()

  const { app, page, drop } = await first.launch()
  await drop([first.file('empty.txt', '')])
  await expect(page.getByRole('alert')).toHaveText('文件是空的。')
  expect(await menus(app)).toEqual(expect.arrayContaining(['dark', '文件']))
})

test('choosing Ollama on another machine takes an address, and consent in a dialog of the system’s', async ({
  start,
}) => {
  const { page, button, answer, home, ollama } = await start()
  function saved() {
    const db = new Database(join(home, 'library.db'))
    const values = db.prepare("SELECT value FROM settings WHERE key = 'ollamaServer'").pluck().all()
    db.close()
    return values
  }
  async function choose(address, reply) {
    const asked = await answer(reply)
    await button('Use another machine…').click()
    await page.getByRole('dialog').getByRole('textbox').fill(address)
    await button('Continue').click()
    return asked
  }
  await page.getByTitle('Settings…').click()
  await expect.poll(await choose(ollama.host, 'Cancel')).toContain(`Send your text to http://${ollama.host}?`)
  await choose('not an address', 'Send text there')
  await expect(page.getByRole('alert')).toContainText('is not an address')
  expect(saved()).toEqual([])
  await choose(ollama.host, 'Send text there')
  await expect.poll(saved).toEqual([`http://${ollama.host}`])
})

test('controls respond while the core is held up, and their last state is the one that is saved', async ({ start }) => {
  test.skip(process.platform === 'win32', 'Windows has no signal that freezes a process')
  const { app, page, button } = await start()
  const signalCore = (signal) =>
    app.evaluate(
      ({ app }, signal) => process.kill(app.getAppMetrics().find(({ name }) => name === 'Pincite core').pid, signal),
      signal,
    )
  await page.getByTitle('Settings…').click()
  const noModel = page.getByRole('group', { name: 'Chat model' }).getByRole('radio', { name: /No model/ })
  await noModel.waitFor()
  await signalCore('SIGSTOP')
  await noModel.check()
  await page.getByRole('tab', { name: 'Other agents' }).click()
  await page.getByLabel('Port', { exact: true }).fill('0')
  await page.getByLabel('Answer other agents').check()
  await signalCore('SIGCONT')
  await button('Copy the address').waitFor()
  await page.getByRole('tab', { name: 'Models' }).click()
  await expect(noModel).toBeChecked()
})

test('the log is revealed, and a file dialog opens where the last one was left', async ({ start }) => {
  const { app, page, button, menu, drop, file, clipboard } = await start()
  await drop([file('secret.pdf', '%PDF-1.7 zanzibar')])
  await page.getByRole('alert').waitFor()
  const path = file('deep/a.txt', 'One.')
  await app.evaluate(({ shell, dialog, clipboard }, path) => {
    shell.showItemInFolder = (shown) => clipboard.writeText(shown)
    dialog.showOpenDialog = async (_window, { defaultPath }) => {
      await clipboard.writeText(defaultPath)
      return { filePaths: [path] }
    }
  }, path)
  await menu(button('Add'), 'Add files…')
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await menu(button('Add'), 'Add files…')
  await expect.poll(clipboard).toBe(dirname(path))

  await page.keyboard.press('ControlOrMeta+,')
  await page.getByRole('tab', { name: 'General' }).click()
  await button('Show the log').click()
  await expect.poll(clipboard).toMatch(/pincite\.log$/)
  const log = readFileSync(await clipboard(), 'utf8')
  expect(log).toContain('file_corrupt')
  expect(log).not.toMatch(/zanzibar|secret/)
})
