import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { SAMPLE_MD } from '../support/workspace.ts'

test('a draft is checked sentence by sentence, and its citations open', async ({ start }) => {
  const { page, drop } = await start()
  await drop([SAMPLE_MD])
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await page.getByRole('tab', { name: 'Check' }).click()
  const pane = page.getByRole('region', { name: 'Check' })
  await pane.getByRole('textbox').fill('Disputes go to mediation. Late payments bear interest at 4% a month.')
  await pane.getByRole('button', { name: 'Check', exact: true }).click()
  await expect(pane.getByRole('heading')).toHaveText('1 supported, 1 not supported')
  await expect(pane.locator('.flag')).toContainText('Not supported')
  await pane.getByRole('button', { name: 'Citation 2' }).click()
  await expect(page.locator('.cited')).toHaveText('4.2 Late payments bear interest at 1.5% a month.')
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
  await expect(first.page.getByRole('cell')).toHaveText([/The rent is 100\.\s\[1\]/, 'Not asked yet', 'Not asked yet'])
  await first.page.getByRole('button', { name: 'Stop' }).click()
  await first.page.getByRole('button', { name: 'Resume (2 left)' }).waitFor()
  await first.app.close()

  first.ollama.reply = () => 'The rent is 200.'
  const { page, choose } = await first.launch()
  await page.getByRole('tab', { name: 'Table' }).click()
  await page.getByRole('button', { name: 'Resume (2 left)' }).click()
  await expect(page.getByRole('cell')).toHaveText([/100/, /200/, 'Not found'])
  await page.getByRole('cell').nth(1).getByRole('button', { name: 'Citation 1' }).click()
  await expect(page.locator('.cited')).toHaveText('The rent is 200.')

  const filePath = join(first.folder, 'table.csv')
  await choose(filePath)
  await page.getByRole('button', { name: 'Export as CSV' }).click()
  await expect
    .poll(() => (existsSync(filePath) ? readFileSync(filePath, 'utf8') : ''))
    .toContain('"b.txt","The rent is 200."')
})
