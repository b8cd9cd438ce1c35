import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { SAMPLE_MD, SAMPLE_PDF } from '../support/workspace.ts'

test('two versions are shown side by side, stepped through, exported and opened at a change', async ({ start }) => {
  const { page, drop, file, button, menu, choose, folder, errors } = await start()
  await drop([SAMPLE_PDF])
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  const later = readFileSync(SAMPLE_MD, 'utf8').replace('1.5%', '2%').replace('New Zealand', 'Ireland')
  await drop([file('later.md', later)])
  await page.getByRole('heading', { name: '2 documents' }).waitFor()
  await page.getByRole('checkbox', { name: 'Select all' }).check()
  await menu(button('2 selected'), 'Compare versions')

  const chosen = page.locator('.compared-row[aria-current="true"]')
  await expect(chosen.locator('del, ins')).toHaveText(['1.5', '2'])
  await button('Next change').click()
  await expect(chosen.locator('del, ins')).toHaveText(['New Zealand', 'Ireland'])
  await expect(chosen).toBeInViewport()

  await choose(join(folder, 'redline.docx'))
  await button('Export as Word…').click()
  await expect(() => expect(readFileSync(join(folder, 'redline.docx')).subarray(0, 2).toString()).toBe('PK')).toPass()
  await page.getByRole('button', { name: /^After:/ }).click()
  await expect(page.locator('.cited')).toContainText('law of Ireland')
  expect(errors).toEqual([])
})
