import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { LOCKED_PDF, SAMPLE_PDF } from '../support/workspace.ts'

const documentNamed = (page, name) =>
  page.getByRole('list', { name: 'Documents', exact: true }).getByRole('button', { name })

test('a locked PDF says when the password is wrong, and asks only once', async ({ start }) => {
  const { page, drop, file } = await start()
  await drop([LOCKED_PDF, file('note.txt', 'A note.')])
  const imports = page.getByRole('list', { name: 'Imports' })
  await imports.getByLabel('Password').fill('espresso')
  await imports.getByLabel('Password').press('Enter')
  await documentNamed(page, /^locked\.pdf/).click()
  const field = page.getByRole('main').getByLabel('Password')
  expect((await field.boundingBox()).width).toBeGreaterThan(120)
  await field.fill('latte')
  await field.press('Enter')
  await expect(page.getByRole('alert')).toContainText('Wrong password')
  await field.fill('espresso')
  await field.press('Enter')
  await expect(field).toHaveCount(0)
  await documentNamed(page, /^note\.txt/).click()
  await documentNamed(page, /^locked\.pdf/).click()
  await expect(page.locator('.textLayer').first()).toContainText('Coffee')
})

test('a page that is not there is refused, and a double click makes one whole table', async ({ start }) => {
  const { page, drop, button } = await start()
  await drop([SAMPLE_PDF])
  const field = page.getByRole('textbox', { name: 'Page', exact: true })
  await field.fill('99')
  await field.press('Enter')
  expect(await field.evaluate((input) => input.validationMessage)).toBe('There is no page 99.')

  await page.getByRole('tab', { name: 'Table' }).click()
  await page.getByLabel('Questions').fill('Which law governs?\nWhat interest do late payments bear?')
  await button('Make table').dblclick()
  await expect(page.getByRole('table')).toContainText(/New Zealand.*1\.5%/)
})
