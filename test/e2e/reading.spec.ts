import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect } from '@playwright/test'
import { PDFDocument, PDFName } from 'pdf-lib'
import { highlightedBoxes, test } from '../support/app.ts'
import { provisioned } from '../support/provision/cache.mjs'
import { pictureOf } from '../support/scan.ts'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { PAGE, typeset, wordsUnder } from '../support/typeset.ts'
import { ROOT, SAMPLE_MD } from '../support/workspace.ts'

const TOPICS = ['Apples ripen in autumn.', 'Bees swarm in May.', 'Cider rests for a year.', 'Ducks nest by the pond.']

/** Four pages, printed as i, ii, 1 and 2. */
async function book() {
  const { bytes } = await typeset(
    TOPICS.flatMap((text, i) => [
      ...(i ? ['\f'] : []),
      `## About ${text.split(' ')[0]}`,
      text,
      'Some more words follow on this page, as they do.',
    ]),
  )
  const pdf = await PDFDocument.load(bytes)
  pdf.catalog.set(PDFName.of('PageLabels'), pdf.context.obj({ Nums: [0, { S: 'r' }, 2, { S: 'D' }] }))
  return pdf.save()
}

test('labels, outline, thumbnails, citations by keyboard, back and forward, and the place after a restart', async ({
  start,
}) => {
  const first = await start({ ollama: { models: [CAPABLE], reply: () => `${TOPICS[1]} ${TOPICS[3]}` } })
  const { page, button } = first
  const shown = page.getByRole('textbox', { name: 'Page', exact: true })
  await first.drop([first.file('book.pdf', await book())])
  await page.locator('.textLayer').first().waitFor()
  await button('Outline').click()
  await button('About Cider').click()
  await expect(shown).toHaveValue('1')
  await button('Page thumbnails').click()
  await button('Page i').click()
  await expect(shown).toHaveValue('i')
  await button('Page thumbnails').click()

  await first.ask('When do bees swarm, and where do ducks nest?')
  await button('Citation 2').waitFor()
  for (const [keys, cited] of [
    ['F8', 2],
    ['F8', 4],
    ['Shift+F8', 2],
    ['ControlOrMeta+[', 4],
    ['ControlOrMeta+]', 2],
  ]) {
    await page.keyboard.press(keys)
    await expect(page.locator(`[data-page-number="${cited}"] .highlight`)).toBeInViewport()
  }
  await shown.fill('1')
  await shown.press('Enter')
  await expect(page.getByRole('main')).toContainText('3 / 4')
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1100, 720))
  await expect.poll(() => page.evaluate(() => outerWidth)).toBe(1100)
  expect(first.errors).toEqual([])
  await first.app.close()

  const second = await first.launch()
  await expect(second.page.locator('.textLayer').getByText(TOPICS[2])).toBeInViewport()
  expect(await second.page.evaluate(() => outerWidth)).toBe(1100)
})

test('selected text is copied with its reference or asked about; text is found; tabs switch and close', async ({
  start,
}) => {
  const { page, drop, file, button, clipboard, message } = await start()
  await drop([file('book.pdf', await book()), SAMPLE_MD])
  await page.locator('.textLayer').getByText(TOPICS[0]).click({ clickCount: 3 })
  await button('Copy with reference').click()
  await expect.poll(clipboard).toBe(`“${TOPICS[0]}” (book.pdf, p. i (page 1), About Apples)`)

  await page.keyboard.press('ControlOrMeta+K')
  await page.getByRole('combobox', { name: 'Command palette…' }).fill('supply')
  await page.keyboard.press('Enter')
  await page.locator('.sheet.markdown').waitFor()
  await page.keyboard.press('ControlOrMeta+F')
  await page.getByRole('textbox', { name: 'Find in document' }).fill('mediation')
  const line = page.locator('[data-line]', { hasText: 'mediation' })
  await expect(line).toBeInViewport()
  await line.selectText()
  await button('Ask about this').click()
  await expect(message).toHaveValue(/^“.*mediation.*”\n$/)
  await expect(page.getByRole('checkbox', { name: 'Ask about supply-agreement.md' })).toBeChecked()
  await page.keyboard.press('ControlOrMeta+W')
  await expect(page.getByRole('list', { name: 'Open documents' })).toHaveText('book.pdf')
})

test('a picture is cited with a highlight, beside the text that was read from it', async ({ start }) => {
  const { bytes, words } = await typeset([TOPICS.join(' ')])
  const { page, drop, file, ask, button } = await start()
  await drop([file('note.png', await pictureOf(bytes))])
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await ask('When do bees swarm?')
  await button('Citation 1').click()
  await expect.poll(async () => wordsUnder(words, await highlightedBoxes(page, PAGE.width))).toBe(TOPICS[1])
  await button('Show the extracted text').click()
  await expect(page.getByRole('region', { name: 'Extracted text' }).locator('.cited')).toHaveText(TOPICS[1])
})

test('a file opened with Pincite goes to the window that is already there, whose menus work', async ({ start }) => {
  const { app, page, env, file } = await start({ args: (workspace) => [workspace.file('a.txt', 'First.')] })
  await expect(page.locator('.sheet')).toHaveText('First.')
  await once(
    spawn(provisioned().electron, ['--no-sandbox', ROOT, file('b.txt', 'Second.')], { env, stdio: 'ignore' }),
    'exit',
  )
  await expect(page.locator('.sheet')).toHaveText('Second.')
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('nextTab').click())
  await expect(page.locator('.sheet')).toHaveText('First.')
})
