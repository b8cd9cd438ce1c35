import { expect } from '@playwright/test'
import { test } from '../support/app.ts'

test('Ollama is found once it runs, and a recommended model is downloaded with a cancel and a resume, then timed', async ({
  start,
}) => {
  const { page, button, ollama } = await start()
  await page.getByTitle('Settings…').click()
  await expect(page.getByRole('dialog')).toContainText('install it from ollama.com/download')
  ollama.down = false
  await button('Look again').click()

  ollama.pull = (_name, send) => send({ digest: 'a', total: 2e9, completed: 5e8 })
  await button('Download').first().click()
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

test('choosing Ollama on another machine takes consent, and an address', async ({ start }) => {
  const { page, button } = await start()
  await page.getByTitle('Settings…').click()
  await button('Use another machine…').click()
  await expect(page.getByRole('dialog')).toContainText('will be sent to that machine')
  await page.getByRole('dialog').getByRole('textbox').fill('not an address')
  await button('Send text there').click()
  await expect(page.getByRole('alert')).toContainText('is not an address')
})
