import { join } from 'node:path'
import { expect } from '@playwright/test'
import axe from 'axe-core'
import { test } from '../support/app.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { LOCKED_PDF, ROOT, SAMPLE_PDF } from '../support/workspace.ts'

test('axe finds no serious violation in any view, light or dark', async ({ start }) => {
  test.slow()
  const reply = () =>
    'Late payments bear 1.5% interest. Late payments bear 9% interest. Late payments bear interest to Paris.'
  const { page, drop, ask, button, menu } = await start({ ollama: { models: [CAPABLE], reply } })
  await page.evaluate(axe.source)
  const found = []
  async function audit(view, ready) {
    await ready?.waitFor()
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme })
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }))
      for (const { id, nodes } of violations.filter(({ impact }) => /serious|critical/.test(impact)))
        found.push(`${view}, ${colorScheme}: ${id} at ${nodes[0].html}`)
    }
  }
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click()

  await audit('welcome', button('Try the samples'))
  await drop([SAMPLE_PDF, LOCKED_PDF, join(ROOT, 'test/fixtures/lease.docx')])
  await page.getByRole('heading', { name: '2 documents' }).waitFor()
  await ask('What interest do late payments bear?')
  await page.locator('.coverage summary').click()
  await button('Page thumbnails').click()
  await button('Show the extracted text').click()
  await button('Find').click()
  await audit('answer and PDF', page.locator('.sheet'))
  await button('Outline').click()
  await page.getByRole('button', { name: /^lease\.docx/ }).click()
  await button('Add').click()
  await audit('text and a menu', page.getByRole('menu'))
  await page.keyboard.press('Escape')
  await menu(button('Actions for lease.docx'), 'Details and index')
  await audit('details', page.locator('.passage').first())
  await page.keyboard.press('Escape')
  await menu(button('Actions for lease.docx'), 'Remove')
  await audit('confirmation', page.getByRole('dialog'))
  await page.keyboard.press('Escape')

  await tab('Search')
  await page.getByRole('searchbox', { name: 'Search the library' }).fill('rent')
  await tab('Check')
  await page.getByRole('textbox', { name: 'Text to check' }).fill('The rent is 5 euros.')
  await button('Check').click()
  await audit('search and check', page.getByText('1 not supported'))
  await button('Needs attention 1').click()
  await audit('what needs attention', page.locator('.finding', { hasText: '5 euros' }))
  await tab('Chats')
  await tab('Table')
  await audit('a new table', page.getByRole('list', { name: 'Templates' }).getByText('NDAs'))
  await page.getByRole('textbox', { name: 'Questions' }).fill('What is the rent?')
  await button('Make table').click()
  await page.getByRole('gridcell', { name: /rent/i }).first().click()
  await audit('chats and table', page.locator('.cited').first())
  await page.locator('.cited').first().selectText()
  await tab('Notes')
  await button('Highlight with a note').click()
  await audit('notes', page.getByLabel('Your note'))
  await page.keyboard.press('Escape')
  await page.keyboard.press('ControlOrMeta+K')
  await audit('palette', page.getByRole('dialog'))
  await page.keyboard.press('Escape')
  await page.getByTitle('Settings…').click()
  for (const settingsTab of await page.getByRole('dialog').getByRole('tab').all()) {
    await settingsTab.click()
    await audit(await settingsTab.innerText(), page.locator('.setting').first())
  }
  expect(found).toEqual([])
})
