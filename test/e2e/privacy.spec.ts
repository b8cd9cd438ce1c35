import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { filesHolding } from '../support/files.ts'
import { SMALL } from '../support/scripted-ollama.ts'

test('removing a document with its chats leaves its text in no file', async ({ start }) => {
  const { app, page, drop, ask, button, menu, file, home } = await start()
  await drop([file('plan.txt', 'The code word is zanzibarquartz.'), file('other.txt', 'Bees make honey.')])
  await page.getByRole('heading', { name: '2 documents' }).waitFor()
  await ask('What is the code word?')
  await button('Regenerate').waitFor()
  expect(filesHolding(home, 'zanzibarquartz')).not.toEqual([])

  await menu(button('Actions for plan.txt'), 'Remove')
  await page.getByRole('dialog').getByRole('checkbox').check()
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(page.locator('.turn')).toHaveCount(0)
  await expect.poll(() => filesHolding(home, 'zanzibarquartz')).toEqual([])
  await app.close()
  expect(filesHolding(home, 'zanzibarquartz')).toEqual([])
})

test('typing loads the chat model, and the settings list that connection and no other', async ({ start }) => {
  const { page, message, ollama } = await start({ ollama: { models: [SMALL] } })
  await message.pressSequentially('Where')
  await expect.poll(() => ollama.requests.map(({ path }) => path)).toContain('/api/generate')
  await page.getByTitle('Settings…').click()
  await page.getByRole('tab', { name: 'Privacy' }).click()
  const rows = (name) => page.getByRole('list', { name }).getByRole('listitem')
  await expect(rows('Connections to other machines')).toHaveText(['None so far.'])
  await expect(rows('Connections within this machine')).toHaveText([new RegExp(`${ollama.host}.*Using Ollama`)])
})
