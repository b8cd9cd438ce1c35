import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { SAMPLE_MD } from '../support/workspace.ts'

test('a draft is checked sentence by sentence, filtered, kept and exported with comments', async ({ start }) => {
  const first = await start()
  await first.drop([SAMPLE_MD])
  await first.page.getByRole('heading', { name: '1 document' }).waitFor()
  await first.page.getByRole('tab', { name: 'Check' }).click()
  await first.page
    .getByRole('textbox', { name: 'Text to check' })
    .fill('Neither party is liable for lost profits. Late payments bear interest at 4% a month.')
  await first.page.getByRole('button', { name: 'Check', exact: true }).click()
  await first.page.getByText('1 supported, 1 not supported').waitFor()
  await first.app.close()

  const { page, choose } = await first.launch()
  await page.getByRole('tab', { name: 'Chats' }).click()
  await page.getByRole('button', { name: /Saved check/ }).click()
  const pane = page.getByRole('region', { name: 'Check' })
  await expect(pane.locator('.margin-mark').last()).toHaveAccessibleName(
    'Not supported. The source has “1.5%”, not “4%”.',
  )
  await pane.getByRole('button', { name: 'Needs attention 1' }).click()
  await expect(pane.locator('.finding mark')).toHaveText(['4%', '1.5%'])
  await pane.locator('.finding-source').click()
  await expect(page.locator('.cited')).toHaveText('4.2 Late payments bear interest at 1.5% a month.')

  const filePath = join(first.folder, 'checked.docx')
  await choose(filePath)
  await pane.getByRole('button', { name: 'Export with comments…' }).click()
  await expect.poll(() => existsSync(filePath) && readFileSync(filePath).includes('word/comments.xml')).toBe(true)
})

test('a table fills cell by cell, is stopped, resumes after a restart and is exported', async ({ start }) => {
  const reply = (prompt) => (prompt.includes('200') ? { end: 'hang' } : 'The rent is 100.')
  const first = await start({ ollama: { models: [CAPABLE], reply } })
  await first.drop([
    first.file('a.txt', 'The rent is 100.'),
    first.file('b.txt', 'The rent is 200.'),
    first.file('c.txt', 'Bees make honey.'),
  ])
  await first.page.getByRole('heading', { name: '3 documents' }).waitFor()
  await first.page.getByRole('tab', { name: 'Table' }).click()
  await first.page.getByRole('textbox', { name: 'Questions' }).fill('What is the rent?')
  await first.page.getByRole('button', { name: 'Make table' }).click()
  await expect(first.page.getByRole('gridcell')).toHaveText([/The rent is 100\./, 'Not asked yet', 'Not asked yet'])
  await first.page.getByRole('button', { name: 'Stop' }).click()
  await first.page.getByRole('button', { name: 'Resume (2 left)' }).waitFor()
  await first.app.close()

  first.ollama.reply = (prompt) => (prompt.includes('Bees') ? '{"missing":""}' : 'The rent is 200.')
  const { page, choose, menu, button } = await first.launch()
  await page.getByRole('tab', { name: 'Table' }).click()
  await page.getByRole('button', { name: 'Resume (2 left)' }).click()
  await expect(page.getByRole('gridcell')).toHaveText([/100/, /200/, /^\s*Not (?:found|there)/])
  await page.getByRole('gridcell').nth(1).click()
  await expect(page.locator('.cited')).toHaveText('The rent is 200.')

  const filePath = join(first.folder, 'table.csv')
  await choose(filePath)
  await menu(button('Actions for this table'), 'Export as CSV…')
  await expect
    .poll(() => (existsSync(filePath) ? readFileSync(filePath, 'utf8') : ''))
    .toContain('"b.txt","The rent is 200."')
})
