import { rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { pictureOf } from '../support/scan.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { typeset } from '../support/typeset.ts'

const RENT = 'The rent is 100.'

async function withLeases(start, options) {
  const opened = await start(options)
  await opened.drop([opened.file('a.txt', RENT), opened.file('b.txt', 'The rent is 200.')])
  await opened.page.getByRole('heading', { name: '2 documents' }).waitFor()
  return { ...opened, scope: opened.page.locator('.chat .scope') }
}

test('a stopped edit leaves the old turns, its retry replaces them, and a stopped answer is copied as one', async ({
  start,
}) => {
  const { page, ask, button, ollama, clipboard, lastTurn } = await withLeases(start, {
    ollama: { models: [CAPABLE], reply: () => RENT },
  })
  const questions = page.locator('.turn:not([aria-busy]) .question')
  const stop = async () => {
    await expect(page.locator('.draft')).toContainText('100')
    await button('Stop').click()
  }
  await ask('Rent one?')
  await ask('Rent two?')
  await expect(page.locator('.answer')).toHaveCount(2)
  ollama.reply = () => ({ text: `${RENT} `, end: 'hang' })
  await button('Edit question').first().click()
  await page.getByRole('textbox', { name: 'Edit question' }).fill('What is the rent?')
  await page.keyboard.press('Enter')
  await stop()
  await expect(questions).toHaveText(['Rent one?', 'Rent two?', 'What is the rent?'])
  ollama.reply = () => RENT
  await button('Retry').click()
  await expect(questions).toHaveText(['What is the rent?'])

  ollama.reply = () => ({ text: `${RENT} `, end: 'hang' })
  await ask('And the rent?')
  await stop()
  await lastTurn.getByRole('button', { name: 'Copy with citations' }).click()
  await expect.poll(clipboard).toContain('Stopped before the answer was complete.')
})

test('a chat keeps to its document when that changes or goes, and a new chat starts afresh', async ({ start }) => {
  const { page, ask, button, menu, drop, file, scope, lastTurn, message } = await withLeases(start)
  await page.getByRole('checkbox', { name: 'Ask about a.txt' }).check()
  await ask('What is the rent?')
  await drop([file('a.txt', 'The rent is 150.')])
  await expect(page.locator('.sheet')).toHaveText('The rent is 150.')
  await ask('How much is the rent?')
  await expect(lastTurn.locator('.answer')).toHaveText(/^The rent is 150\.\s\[1\]\s*$/)

  await button('New chat').click()
  await expect(scope).toHaveText('All documents')
  await drop([file('c.txt', 'The rent is 300.')], message)
  await ask('What is the rent in this file?')
  await expect(lastTurn.locator('.answer')).toHaveText(/^The rent is 300\.\s\[1\]\s*$/)
  await expect(scope).toHaveText('c.txt')

  await menu(button('Actions for c.txt'), 'Remove')
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(scope).toHaveText('No longer in the library')
  await ask('How much is the rent?')
  await expect(lastTurn.locator('.answer')).toContainText('no longer in the library')
})

test('the copy of a cited file that was deleted is listed, and can be purged', async ({ start }) => {
  const { page, ask, button, menu, choose, file, lastTurn } = await start()
  const path = file('a.txt', RENT)
  await choose(dirname(path))
  await menu(button('Add'), 'Watch a folder…')
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await ask('What is the rent?')
  await lastTurn.locator('.answer').waitFor()
  rmSync(path)
  await page.getByText('No documents yet').waitFor()
  await page.keyboard.press('ControlOrMeta+,')
  await page.getByRole('tab', { name: 'Your data' }).click()
  await button('Remove a.txt').click()
  await page.getByRole('checkbox', { name: /Also delete the chats/ }).check()
  await button('Remove').click()
  await expect(page.getByRole('list', { name: 'Kept for old citations' })).toBeHidden()
  await expect(page.locator('.turn')).toHaveCount(0)
})

test('files that were still being read at quit are read at the next start', async ({ start }) => {
  const first = await start()
  const scan = await pictureOf((await typeset(['The keeper locks the gate at dusk.'])).bytes)
  await first.drop([first.file('a.png', scan), first.file('b.txt', RENT)])
  await first.page.getByRole('progressbar', { name: 'Reading' }).first().waitFor()
  await first.app.close()
  const { page } = await first.launch()
  await page.getByRole('heading', { name: '2 documents' }).waitFor()
})

test('with the model server gone, a table’s cells stay unasked and the foot stops naming the model until it is back', async ({
  start,
}) => {
  const { page, button, ollama } = await withLeases(start, { ollama: { models: [CAPABLE], reply: () => RENT } })
  await expect(page.locator('.model-status')).toContainText(CAPABLE.name)
  await page.getByRole('tab', { name: 'Table' }).click()
  await page.getByRole('textbox', { name: 'Questions' }).fill('What is the rent?')
  ollama.down = true
  await button('Make table').click()
  await expect(page.getByRole('alert')).toContainText('Ollama does not answer')
  await expect(page.getByRole('gridcell')).toHaveText(['Not asked yet', 'Not asked yet'])
  await expect(page.locator('.model-status')).toContainText('Quoting only')

  ollama.down = false
  await expect(page.locator('.model-status')).toContainText(CAPABLE.name)
  await expect(page.getByRole('alert')).toHaveCount(0)
})
