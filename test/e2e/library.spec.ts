import { mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from '@playwright/test'
import iconv from 'iconv-lite'
import { test } from '../support/app.ts'
import { ROOT, SAMPLE_PDF } from '../support/workspace.ts'

const namesIn = (page) => page.getByRole('list', { name: 'Documents', exact: true }).locator('.library-name')

async function answerDialog(page, text) {
  await page.getByRole('dialog').getByRole('textbox').fill(text)
  await page.keyboard.press('Enter')
}

test('from an empty window, the samples give a cited answer in two clicks', async ({ start }) => {
  const { page, button, lastTurn } = await start()
  await button('Try the samples').click()
  await button('押金什么时候退还？').click()
  await lastTurn.getByRole('button', { name: 'Citation 1' }).click()
  await expect(page.locator('.cited').last()).toContainText('十日内退还押金')
})

test('documents are filtered, sorted, collected, renamed, revealed and removed together', async ({ start }) => {
  const { app, page, drop, file, button, menu } = await start()
  const original = file('c.txt', 'The longest text of the three.')
  await drop([file('a.txt', 'One.'), file('b.txt', 'Two, two.'), original])
  await expect(namesIn(page)).toHaveText(['a.txt', 'b.txt', 'c.txt'])
  await menu(button('Sort and filter'), 'Largest first')
  await expect(namesIn(page)).toHaveText(['c.txt', 'b.txt', 'a.txt'])

  await page.getByRole('checkbox', { name: 'Ask about b.txt' }).click()
  await page.getByRole('checkbox', { name: 'Ask about a.txt' }).click({ modifiers: ['Shift'] })
  await menu(button('2 selected'), 'New collection…')
  await answerDialog(page, 'Short')
  await page.getByRole('searchbox', { name: 'Filter by name' }).fill('C.')
  await expect(namesIn(page)).toHaveText(['c.txt'])
  await menu(button('Actions for c.txt'), 'Rename')
  await answerDialog(page, 'c. The long one')
  await app.evaluate(
    ({ shell, clipboard }) => void Object.assign(shell, { showItemInFolder: (path) => clipboard.writeText(path) }),
  )
  await menu(button('Actions for c. The long one'), 'Show the original')
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe(original)

  await page.getByRole('searchbox', { name: 'Filter by name' }).fill('')
  await menu(page.getByTitle('Collections'), 'Short')
  await expect(namesIn(page)).toHaveText(['b.txt', 'a.txt'])
  await menu(button('2 selected'), 'Remove')
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(namesIn(page)).toHaveText(['c. The long one'])
})

test('search shows matches in context, one click from the page', async ({ start }) => {
  const { page, drop } = await start()
  await drop([SAMPLE_PDF])
  await page.locator('.textLayer').first().waitFor()
  await page.keyboard.press('ControlOrMeta+Shift+F')
  await page.getByRole('searchbox', { name: 'Search the library' }).fill('mediation')
  await page.getByRole('list', { name: 'Results' }).locator('mark', { hasText: 'mediation' }).click()
  await expect(page.locator('[data-page-number="2"] .highlight').first()).toBeInViewport()
})

test('details show the reading record and the passages, and the encoding can be overridden', async ({ start }) => {
  const { page, drop, file, button, menu } = await start()
  await drop([file('price.txt', iconv.encode('Cena: 5 zł', 'windows-1250')), SAMPLE_PDF])
  await menu(button('Actions for supply-agreement.pdf'), 'Details and index')
  await expect(page.getByRole('dialog')).toContainText(
    /Pages with text1–2.*Node \d+Lines \d+–.*Keywords only.*previous – · next \d/,
  )
  await page.keyboard.press('Escape')
  await menu(button('Actions for price.txt'), 'Details and index')
  await page.getByRole('combobox', { name: 'Encoding' }).selectOption('windows-1250')
  await expect(page.locator('.sheet')).toHaveText('Cena: 5 zł')
})

test('a watched folder stays in step while the window is open', async ({ start }) => {
  const { page, file, button, menu, choose } = await start()
  const first = file('a.txt', 'One.')
  await choose(dirname(first))
  await menu(button('Add'), 'Watch a folder…')
  await expect(namesIn(page)).toHaveText(['a.txt'])
  rmSync(first)
  file('b.txt', 'Two.')
  await expect(namesIn(page)).toHaveText(['b.txt'])
})

test('a row of a long sheet and a line of a slide are opened and marked', async ({ start }) => {
  const { page, drop, file, ask, lastTurn } = await start()
  const rows = Array.from({ length: 3000 }, (_, i) => `Crate ${i},${i === 2500 ? 'quinces' : 'apples'}`)
  await drop([file('stock.csv', ['Crate,Fruit', ...rows].join('\n')), join(ROOT, 'test/fixtures/talk.pptx')])
  await page.getByRole('heading', { name: '2 documents' }).waitFor()
  for (const [question, cited] of [
    ['Which crate holds quinces?', '2502Crate 2500quinces'],
    ['By how much did pears rise?', 'Pears rose by 12%.'],
  ]) {
    await ask(question)
    await lastTurn.getByRole('button', { name: 'Citation 1' }).click()
    await expect(page.locator('.cited')).toHaveText(cited)
    await expect(page.locator('.cited')).toBeInViewport()
    expect(await page.locator('.sheet tr').count()).toBeLessThan(1000)
  }
})

test('the library is backed up, erased and restored from the settings', async ({ start }) => {
  const { page, drop, file, folder, button, choose, answer } = await start()
  await drop([file('a.txt', 'Bees make honey.')])
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await page.getByRole('tab', { name: 'Check' }).click()
  await page.getByRole('textbox', { name: 'Text to check' }).fill('The owls hunt in zanzibar.')
  await button('Check').click()
  await page.getByText('1 not supported').waitFor()
  await page.keyboard.press('ControlOrMeta+,')
  await page.getByRole('tab', { name: 'Your data' }).click()
  const safe = join(folder, 'safe')
  mkdirSync(safe)
  await choose(safe)
  await button('Back up…').click()
  await page.getByText('Backed up').waitFor()
  await answer('Erase')
  await button('Erase the library…').click()
  await page.getByRole('dialog').getByText('0 documents').waitFor()
  await expect(page.locator('#root')).not.toContainText(/zanzibar|honey/)
  await button('Restore…').click()
  await button('Choose a backup').click()
  await page.getByRole('dialog').getByText('1 document').waitFor()
})
