import { expect } from '@playwright/test'
import { PDFDocument, PDFName, PDFString } from 'pdf-lib'
import { highlightedBoxes, markedWords, test } from '../support/app.ts'
import { pictureOf, scanOf } from '../support/scan.ts'
import { FILLER, PAGE, typeset, wordsUnder } from '../support/typeset.ts'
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
  await expect(page.getByRole('grid')).toContainText(/New Zealand.*1\.5%/)
})

async function find(page, words) {
  await page.keyboard.press('ControlOrMeta+F')
  await page.getByRole('textbox', { name: 'Find in document' }).fill(words)
  return page.locator('.find-bar output')
}

test('Find marks the very words: over a sentence’s end, once in a sheet, and on a scan', async ({ start }) => {
  const { page, drop, file } = await start()
  const { bytes, words } = await typeset([
    'Apples ripen in autumn, and bees swarm in May.',
    'Ducks nest while bees sleep.',
  ])
  await drop([
    file('a.md', 'The rent is due. Pets are allowed.'),
    file('b.csv', 'Region,Sales\nNorth,4\nSouth,5\n'),
    file('c.pdf', await scanOf(await pictureOf(bytes))),
  ])
  await page.getByRole('heading', { name: '3 documents' }).waitFor()
  await documentNamed(page, /^a\.md/).click()
  await page.locator('.sheet.markdown').waitFor()
  await expect(await find(page, 'due. pets')).toHaveText('1 of 1')
  expect(await markedWords(page, 'found-current')).toEqual(['due. Pets'])

  await documentNamed(page, /^b\.csv/).click()
  await page.locator('.sheet.spreadsheet').waitFor()
  await expect(await find(page, 'region')).toHaveText('1 of 1')

  await documentNamed(page, /^c\.pdf/).click()
  await page.locator('.page canvas').waitFor()
  const count = await find(page, 'bees')
  await expect(count).toHaveText('1 of 2')
  await page.keyboard.press('Enter')
  await expect(count).toHaveText('2 of 2')
  await expect
    .poll(async () => wordsUnder(words, await highlightedBoxes(page, PAGE.width, '.match.current')))
    .toBe('bees')
})

test('a printed page number, a bookmark and a search hit each lead to their place', async ({ start }) => {
  const { page, drop, file, button } = await start()
  const text = [
    'Apples ripen.',
    '\f',
    ...FILLER.slice(0, 26),
    '## About Bees',
    'They swarm in May.',
    '\f',
    'Pears fall.',
    '\f',
    'Plums split.',
  ]
  const { bytes, words } = await typeset(text, { header: 'Hive Letters', firstPage: 101 })
  const pdf = await PDFDocument.load(bytes)
  const { context } = pdf
  const bookmark = context.register(
    context.obj({ Title: PDFString.of('About Bees'), Dest: [pdf.getPage(1).ref, 'Fit'] }),
  )
  pdf.catalog.set(PDFName.of('Outlines'), context.register(context.obj({ First: bookmark, Last: bookmark })))
  await drop([file('offprint.pdf', await pdf.save())])
  const field = page.getByRole('textbox', { name: 'Page', exact: true })
  await page.locator('.textLayer').first().waitFor()
  await field.fill('103')
  await field.press('Enter')
  await expect(page.locator('.textLayer').getByText('Pears fall.')).toBeInViewport()

  await button('Outline').click()
  await button('About Bees').click()
  const heading = page.locator('.textLayer').getByText('About Bees')
  await expect
    .poll(async () => (await heading.boundingBox()).y - (await page.locator('.pdf-scroll').boundingBox()).y)
    .toBeLessThan(60)
  await expect(heading).toBeInViewport()

  await page.getByRole('tab', { name: 'Search' }).click()
  await page.getByRole('searchbox', { name: 'Search the library' }).fill('Bench 109')
  await page.getByRole('list', { name: 'Results' }).getByRole('button').first().click()
  await expect.poll(async () => wordsUnder(words, await highlightedBoxes(page, PAGE.width))).toBe(FILLER[8])
})

test('files of one name are told apart, and a new name reaches old citations', async ({ start }) => {
  const { page, drop, file, button, menu, ask, lastTurn } = await start()
  await drop([file('north/final/lease.md', 'The rent is 100.'), file('south/final/lease.md', 'Pets are allowed.')])
  await expect(page.locator('.library-row .library-name')).toHaveText([/^\w+\/lease\.md$/, /^\w+\/lease\.md$/])
  await ask('Are pets allowed?')
  await expect(lastTurn.locator('.sources')).toHaveText('1south/lease.mdPets are allowed.')
  await menu(button('Actions for south/lease.md'), 'Rename')
  await page.getByRole('dialog').getByLabel('Name').fill('Flat')
  await button('Save').click()
  await expect(lastTurn.locator('.sources')).toContainText('Flat')
})
