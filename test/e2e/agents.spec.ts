import { expect } from '@playwright/test'
import { a2aClient } from '../support/a2a.ts'
import { test } from '../support/app.ts'

test('the agent is off until it is turned on; then its address and token work, and its tasks show', async ({
  start,
}) => {
  const { page, button, clipboard, app, launch } = await start()
  await page.keyboard.press('ControlOrMeta+,')
  await page.getByRole('tab', { name: 'Other agents' }).click()
  await expect(page.getByLabel('Answer other agents')).not.toBeChecked()
  await page.getByLabel('Port', { exact: true }).fill('0')
  await page.getByLabel('Answer other agents').check()
  const copied = async (name) => {
    const before = await clipboard()
    await button(name).click()
    await expect.poll(clipboard).not.toBe(before)
    return clipboard()
  }
  const { send } = a2aClient(await copied('Copy the address'), await copied('Copy the token'), '1.0')
  expect((await send('What is the rent?', { files: { 'lease.txt': 'The rent is 900 euros.' } })).text).toContain('900')
  await expect(page.getByRole('list', { name: 'Recent tasks' })).toHaveText(/What is the rent\?.*A2A 1\.0.*Answered/)

  await page.getByLabel('Answer other agents').uncheck()
  await expect(button('Copy the address')).toBeHidden()
  await expect(send('What is the rent?')).rejects.toThrow('fetch failed')
  await page.getByLabel('Answer other agents').check()
  await button('Copy the address').waitFor()
  await app.close()
  await expect((await launch()).page.getByRole('img', { name: 'Other agents can ask' })).toBeVisible()
})
