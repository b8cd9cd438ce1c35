import { dirname } from 'node:path'
import { expect } from '@playwright/test'
import { highlightedBoxes, test } from '../support/app.ts'
import { CAPABLE, SMALL } from '../support/scripted-ollama.ts'
import { FILLER, PAGE, typeset, wordsUnder } from '../support/typeset.ts'
import { LOCKED_PDF, SAMPLE_PDF } from '../support/workspace.ts'

const INTEREST = 'What interest do late payments bear?'
const citation = (turn, n = 1) => turn.getByRole('button', { name: `Citation ${n}` }).first()

test('drop a PDF, ask, click the citation: exactly its lines light up, across a page, at any zoom, after a restart', async ({
  start,
}) => {
  const sentence = `The keeper must ${'walk the long road and '.repeat(14)}lock the gate at dusk.`
  const { bytes, words } = await typeset(
    [...FILLER, '\f', ...FILLER.slice(0, 28), `${sentence} Visitors leave first.`],
    { header: 'Park rules' },
  )
  const first = await start({ ollama: { models: [SMALL], reply: () => 'The keeper must lock the gate at dusk.' } })
  const lit = (page) => expect.poll(async () => wordsUnder(words, await highlightedBoxes(page, PAGE.width)))

  await first.drop([first.file('rules.pdf', bytes)])
  await expect(first.page.getByRole('list', { name: 'Documents', exact: true })).toContainText('PDF · 4 pages')
  await first.ask('When must the keeper lock the gate?')
  await expect(first.lastTurn.locator('.answer')).toHaveText('The keeper must lock the gate at dusk. [1]')
  await citation(first.lastTurn).hover()
  await expect(first.page.getByRole('tooltip')).toContainText(`${sentence}rules.pdfpp. 3–4`)
  await citation(first.lastTurn).click()
  await lit(first.page).toBe(sentence)
  await expect(first.page.locator('.highlight').first()).toBeInViewport()
  for (const button of ['Zoom in', 'Zoom in', 'Zoom in', 'Fit to width', 'Zoom out']) {
    await first.page.getByRole('button', { name: button }).click()
    await lit(first.page).toBe(sentence)
  }
  expect(first.errors).toEqual([])
  await first.app.close()

  const second = await first.launch()
  await citation(second.lastTurn).click()
  await lit(second.page).toBe(sentence)
})

test('the viewer turns pages, finds text and lets it be selected', async ({ start }) => {
  const { page, drop } = await start()
  await drop([SAMPLE_PDF])
  await page.locator('.textLayer').getByText('1. Definitions').click({ clickCount: 3 })
  expect(await page.evaluate(() => String(getSelection()))).toContain('Definitions')
  await page.getByRole('textbox', { name: 'Page' }).fill('2')
  await page.keyboard.press('Enter')
  await expect(page.locator('.textLayer').getByText('6. Liability')).toBeInViewport()
  await page.keyboard.press('ControlOrMeta+f')
  await page.getByRole('textbox', { name: 'Find in document' }).fill('decaffeinated')
  await expect(page.getByRole('search')).toContainText('1 of 1')
  await expect(page.locator('.textLayer .selected')).toBeInViewport()
})

test('with nothing installed, a dropped folder of Markdown and text is quoted and highlighted', async ({ start }) => {
  const { page, drop, ask, lastTurn, file } = await start()
  await ask('Where is the spare key?')
  await expect(lastTurn).toContainText('There are no documents')

  file(
    'notes.txt',
    `${FILLER.join('\r\n')}\r\nMind the step. The spare key hangs behind the old\r\nclock in the hall. Return it.`,
  )
  await drop([dirname(file('合同.md', '# 租赁合同\n\n租金按月支付。**押金**为两个月的租金。'))])
  await expect(page.getByRole('heading', { name: '2 documents' })).toBeVisible()
  await ask('Where does the spare key hang?')
  await expect(lastTurn).toContainText('Quotation from the documents')
  await expect(lastTurn).toContainText('For written answers')
  await citation(lastTurn).click()
  await expect(page.locator('.cited')).toHaveText('The spare key hangs behind the old clock in the hall.')
  await expect(page.locator('.cited')).toBeInViewport()

  await ask('押金是多少？')
  await citation(lastTurn).click()
  await expect(page.locator('.cited')).toHaveText('押金为两个月的租金。')
  await expect(page.locator('.cited strong')).toHaveText('押金')
  await expect(page.locator('.turn').getByText('For written answers')).toHaveCount(1)
})

test('ticked documents narrow the question, and a removed one leaves its quotes', async ({ start }) => {
  const { page, ask, lastTurn, file, choose, menu, button } = await start()
  await choose(file('a.txt', 'The deposit is 100.'), file('b.txt', 'The deposit is 700.'))
  await page.getByRole('button', { name: 'Choose files' }).click()
  await page.getByRole('checkbox', { name: 'Ask about b.txt' }).check()
  await ask('How much is the deposit?')
  await expect(lastTurn.locator('.answer')).toHaveText('The deposit is 700. [1]')

  await menu(button('Actions for b.txt'), 'Remove')
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(lastTurn.getByRole('list', { name: 'Sources' })).toContainText('Removed')
})

test('a file dropped on the message box is asked about at once; the answer streams and can be stopped', async ({
  start,
}) => {
  const { page, drop, ask, message, lastTurn } = await start({
    ollama: { models: [CAPABLE], reply: () => ({ text: 'Late payments bear 1.5% interest.', end: 'hang' }) },
  })
  await drop([SAMPLE_PDF], message)
  await expect(page.locator('.chat .composer')).toContainText('supply-agreement.pdf')
  await ask(INTEREST)
  await expect(lastTurn.getByRole('list', { name: 'Steps' })).toContainText(
    /Reading 1 file.*Searching 1 document.*Writing with/,
  )
  await expect(lastTurn.getByRole('region', { name: 'Best source lines' })).toContainText('1.5% a month')
  await expect(lastTurn.locator('.draft')).toHaveText('Late payments bear 1.5% interest.')
  await page.getByRole('button', { name: 'Stop' }).click()
  await expect(lastTurn).toContainText('Stopped before the answer was complete')
  await expect(citation(lastTurn)).toBeVisible()
  await expect(page.getByRole('checkbox', { name: 'Ask about supply-agreement.pdf' })).toBeChecked()
})

test('a stream that dies, and then a core that dies, each leave the question with a retry', async ({ start }) => {
  const { app, page, drop, ask, lastTurn, ollama } = await start({
    ollama: { models: [SMALL], reply: () => ({ text: 'Late', end: 'cut' }) },
  })
  await drop([SAMPLE_PDF])
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await ask(INTEREST)
  await expect(lastTurn.getByRole('alert')).toContainText('stopped before it had finished')

  ollama.reply = () => ({ text: 'Late', end: 'hang' })
  await lastTurn.getByRole('button', { name: 'Retry' }).click()
  await lastTurn.locator('.draft').waitFor()
  await app.evaluate(({ app }) =>
    process.kill(app.getAppMetrics().find(({ name }) => name === 'Pincite core').pid, 'SIGKILL'),
  )
  await expect(lastTurn).toContainText('interrupted')

  ollama.reply = () => 'Late payments bear 1.5% interest.'
  await lastTurn.getByRole('button', { name: 'Retry' }).click()
  await expect(citation(lastTurn)).toBeVisible()
  await expect(page.locator('.turn')).toHaveCount(1)
})

test('bad files say why, a copy is recognised, and a locked PDF asks for its password', async ({ start }) => {
  const { page, drop, file } = await start()
  await drop([file('empty.txt', ''), file('a.txt', 'Words.'), file('copy.txt', 'Words.'), LOCKED_PDF])
  const imports = page.getByRole('list', { name: 'Imports' })
  await expect(imports).toContainText(/The file is empty.*Already in the library as a\.txt.*locked with a password/)
  await imports.getByLabel('Password').fill('espresso')
  await imports.getByRole('button', { name: 'Unlock' }).click()
  await page
    .getByRole('list', { name: 'Documents', exact: true })
    .getByRole('button', { name: /^locked\.pdf/ })
    .click()
  await page.getByRole('main').getByLabel('Password').fill('espresso')
  await page.keyboard.press('Enter')
  await expect(page.locator('.textLayer').first()).toContainText('Definitions')
})

test('a long PDF opens at the cited line, and then has all its pages', async ({ start }) => {
  const sentence = 'The keeper locks the gate at dusk.'
  const pages = Array.from({ length: 520 }, (_, i) => [i === 399 ? sentence : `Bench ${i} stands by the pond.`, '\f'])
  const { bytes, words } = await typeset(pages.flat().slice(0, -1))
  const { page, drop, ask, lastTurn, file, errors } = await start()
  await drop([file('long.pdf', bytes)])
  await page.locator('.textLayer').first().waitFor()
  await page.keyboard.press('ControlOrMeta+w')
  await ask('When does the keeper lock the gate?')
  await citation(lastTurn).click()
  await expect(page.locator('.pdfViewer .page')).toHaveCount(520)
  await expect(page.locator('.highlight')).toBeInViewport()
  await expect.poll(async () => wordsUnder(words, await highlightedBoxes(page, PAGE.width))).toBe(sentence)
  expect(errors).toEqual([])
})
