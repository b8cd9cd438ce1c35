import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { pincite } from '../support/command.ts'
import { LEASE_COLUMNS, LEASES } from '../support/leases.ts'

const [START, DEPOSIT, NOTICE] = LEASE_COLUMNS

test('a shared template fills the window; cells are walked, corrected, pointed, sorted and kept', async ({ start }) => {
  const first = await start()
  const { page, button, menu, choose, file, errors } = first
  await first.drop(Object.entries(LEASES).map(([name, text]) => file(name, text)))
  await page.getByRole('heading', { name: '3 documents' }).waitFor()
  await page.getByRole('tab', { name: 'Table' }).click()
  await choose(file('t.json', JSON.stringify({ name: 'Leases', columns: [START, DEPOSIT, NOTICE] })))
  await button('Add from a file…').click()
  await page.getByRole('button', { name: /^Leases/ }).click()
  await button('Make table').click()
  const values = (column) => page.locator(`tbody td:nth-of-type(${column}) .cell-value`)
  await expect(values(3)).toHaveText(['2 months', '90 days', 'Not found'])
  await expect(page.getByRole('navigation')).toBeHidden()

  await page.getByRole('gridcell').first().click()
  for (const key of ['ArrowDown', 'ArrowRight']) await page.keyboard.press(key)
  await expect(page.locator('.cited')).toContainText('The deposit is £900.')
  await page.keyboard.press('ArrowUp')
  await expect(page.locator('.cited')).toContainText('£1,200')
  await expect(page.getByRole('list', { name: 'Open documents' })).not.toContainText('birch')
  await page.keyboard.press('Enter')
  await expect(page.getByLabel('Value', { exact: true })).toBeFocused()
  await page.keyboard.type('£25\n')
  const cell = page.getByRole('gridcell', { selected: true })
  await expect(cell.getByRole('img', { name: /does not bear/ })).toBeVisible()
  await page.locator('.sheet').getByText('A late fee').selectText()
  await button('Use for cell').click()
  await expect(cell).toHaveText(/^25 GBP.*A late fee of £25 applies\.$/)
  await cell.click()
  await page.keyboard.press('Space')
  await expect(cell.getByRole('img')).toHaveCount(2)

  await menu(button('Notice'), 'Sort descending')
  await expect(values(3)).toHaveText(['90 days', '2 months', 'Not found'])
  await menu(button('Deposit'), 'Filter…')
  await page.getByLabel('At least').fill('100')
  await button('Done').click()
  await expect(page.getByRole('rowheader')).toHaveText(['birch.md'])

  await button('Add a column').click()
  await page.getByLabel('Question', { exact: true }).fill('Which law governs this lease?')
  await page.getByLabel('Type').selectOption('choice')
  await page.getByLabel('Choices').fill('England\nScotland')
  await button('Save').click()
  await expect(values(4)).toHaveText(['England'])
  await choose(join(first.folder, 'out.xlsx'))
  await menu(button('Actions for this table'), 'Export as Excel…')
  await expect(() => expect(readFileSync(join(first.folder, 'out.xlsx'), 'latin1')).toContain('xl/worksheets')).toPass()
  expect(errors).toEqual([])
  await first.app.close()

  await pincite(['add', file('dogwood.md', 'The deposit is £70.')], first.env)
  const again = await first.launch()
  await again.page.getByRole('tab', { name: 'Table' }).click()
  await expect(again.page.getByRole('gridcell').nth(1)).toHaveAccessibleName(/^Written by a person Reviewed 25 GBP/)
  await again.button('Add documents').click()
  await again.page.getByRole('dialog').getByLabel('dogwood.md').check()
  await again.button('Add 1').click()
  await expect(again.page.getByRole('row', { name: /dogwood/ })).toContainText('70 GBP')
})

test('of 500 rows only those in view are drawn, and the keyboard reaches the last cell', async ({ start }) => {
  const { page, env, file, folder, button } = await start()
  for (let i = 100; i < 600; i++) file(`${i}.txt`, `The rent is ${i}.`)
  await pincite(['add', join(folder, 'files')], env)
  await page.getByRole('tab', { name: 'Table' }).click()
  await page
    .getByLabel('Questions')
    .fill(Array.from({ length: 20 }, (_, i) => `What is the rent in year ${i}?`).join('\n'))
  await button('Make table').click()
  await page.getByRole('gridcell').first().click()
  await page.keyboard.press('Control+End')
  await expect(
    page
      .getByRole('row', { name: /^599\.txt/ })
      .getByRole('gridcell')
      .last(),
  ).toBeInViewport({ ratio: 0.9 })
  expect(await page.getByRole('row').count()).toBeLessThan(25)
})
