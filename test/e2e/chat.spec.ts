import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { LiteParse } from '@llamaindex/liteparse'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { SAMPLE_PDF } from '../support/workspace.ts'

const INTEREST = 'What interest do late payments bear?'
const ANSWER = 'Late payments bear 1.5% interest.'
const REFERENCE = 'supply-agreement.pdf, p. 1, §4.2: “4.2 Late payments bear interest at 1.5% a month.”'

async function asked(start, reply = () => ANSWER) {
  const app = await start({ ollama: { models: [CAPABLE], reply } })
  await app.drop([SAMPLE_PDF])
  await app.page.getByRole('heading', { name: '1 document' }).waitFor()
  await app.ask(INTEREST)
  await app.button('Regenerate').waitFor()
  return app
}

test('an answer shows a table, code and a formula, and doubt is put in words', async ({ start }) => {
  const reply = () =>
    `${ANSWER} Late payments bear 9% interest. It costs $5 or $6, as in \\(x^2\\).\n\n| A | B |\n|---|---|\n| c | d |\n\n\`\`\`\nrun()\n\`\`\``
  const { lastTurn, errors } = await asked(start, reply)
  await expect(lastTurn.locator('.answer').locator('math, table, pre')).toHaveCount(3)
  await expect(lastTurn).toContainText('It costs $5 or $6')
  await expect(lastTurn.locator('.finding', { hasText: 'Not supported' }).first()).toBeVisible()
  expect(errors).toEqual([])
})

test('a question is edited and regenerated, and Enter does not send while an input method composes', async ({
  start,
}) => {
  const { page, button, ollama, lastTurn, message } = await asked(start)
  ollama.reply = () => 'Late payments bear interest at 1.5% a month.'
  await button('Regenerate').click()
  await expect(lastTurn.locator('.answer')).toContainText('1.5% a month')
  await button('Edit question').click()
  await page.getByRole('textbox', { name: 'Edit question' }).fill('Do late payments bear interest?')
  await page.keyboard.press('Enter')
  await expect(page.locator('.turn:not([aria-busy]) .question')).toHaveText(['Do late payments bear interest?'])

  await message.focus()
  const session = await page.context().newCDPSession(page)
  await session.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 })
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 })
  await session.send('Input.insertText', { text: '你' })
  await expect(message).toHaveValue('你')
})

test('chats are searched, renamed and deleted, and each keeps its scope', async ({ start }) => {
  const { page, button, menu, ask } = await asked(start)
  const scope = page.locator('.chat .scope')
  await menu(scope, 'supply-agreement.pdf')
  await button('New chat').click()
  await menu(scope, 'All documents')
  await ask('Hello')
  await page.keyboard.press('ControlOrMeta+2')
  const titles = page.getByRole('list', { name: 'Chats' }).locator('.library-name')
  await expect(titles).toHaveCount(2)
  await page.getByRole('searchbox', { name: 'Search chats' }).fill('LATE payments bear?')
  await expect(titles).toHaveText([INTEREST])
  await titles.click()
  await expect(scope).toHaveText('supply-agreement.pdf')
  await menu(button(`Actions for ${INTEREST}`).last(), 'Rename')
  await page.getByRole('dialog').getByRole('textbox').fill('Interest')
  await page.keyboard.press('Enter')
  await menu(button('Actions for Interest').last(), 'Delete')
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
  await page.getByRole('searchbox', { name: 'Search chats' }).fill('')
  await expect(titles).toHaveText(['Hello'])
})

test('copying and exporting keep the citations', async ({ start }) => {
  const { page, button, menu, clipboard, choose, folder, lastTurn } = await asked(start)
  await lastTurn.locator('.sentence').selectText()
  await page.keyboard.press('ControlOrMeta+C')
  await expect.poll(clipboard).toBe(`${ANSWER}\n\n[1] ${REFERENCE}\n\nWords match: ${ANSWER}`)
  await button('Copy with citations').click()
  await expect.poll(clipboard).toBe(`${ANSWER} [1]\n\n[1] ${REFERENCE}\n\nWords match: ${ANSWER}`)

  const path = join(folder, 'chat.pdf')
  await choose(path)
  await menu(button(`Actions for ${INTEREST}`), 'Export as PDF…')
  await expect.poll(() => existsSync(path) && readFileSync(path, 'latin1')).toMatch(/%%EOF/)
  const { text } = await new LiteParse({ ocrEnabled: false, quiet: true }).parse(readFileSync(path))
  expect(text).toContain('supply-agreement.pdf, p. 1, §4.2')
})

test('an answer under way shows in Chats, and another chat can be asked meanwhile', async ({ start }) => {
  const reply = (prompt) => (prompt.includes('Question: Who delivers') ? { text: 'The Supplier', end: 'hang' } : ANSWER)
  const { ask, button, lastTurn, page } = await asked(start, reply)
  await ask('Who delivers the goods?')
  await button('New chat').click()
  await page.getByRole('tab', { name: 'Chats' }).click()
  const underWay = page.locator('.library-entry', { hasText: 'Answering…' })
  await expect(underWay).toHaveCount(1)
  await ask(INTEREST)
  await expect(lastTurn.locator('.answer')).toContainText(ANSWER)
  await underWay.click()
  await expect(lastTurn.locator('.draft')).toHaveText('The Supplier')
  await button('Stop').click()
  await expect(underWay).toHaveCount(0)
})

test('what is not found in the passages can be sought in everything', async ({ start }) => {
  const { ask, button, lastTurn } = await asked(start, (prompt) =>
    prompt.includes('parking') ? '{"missing":""}' : ANSWER,
  )
  await ask('Does the Customer get parking?')
  await expect(lastTurn).toContainText('I did not find it in the passages')
  await button('Read everything').click()
  await expect(lastTurn).toContainText('I read all of the document, and it is not there.')
  await expect(button('Read everything')).toHaveCount(0)
})
