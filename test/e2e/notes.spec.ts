import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { highlightedBoxes, markedWords, selectWords, test } from '../support/app.ts'
import { BIBTEX, PAPERS } from '../support/papers.ts'
import { PAGE, typeset, wordsUnder } from '../support/typeset.ts'

const BEES = 'Bees swarm in May and rest in winter.'

test('words of a PDF are highlighted, noted, kept through a restart and saved as annotations', async ({ start }) => {
  const { bytes, words } = await typeset(['Apples ripen in autumn.', BEES])
  const first = await start()
  await first.drop([first.file('bees.pdf', bytes)])
  await selectWords(first.page.locator('.textLayer').getByText(BEES), 'swarm in May')
  await first.button('Highlight with a note').click()
  await first.page.getByLabel('Your note').fill('Earlier in the south')
  await first.button('Highlight in blue').click()
  await first.page.keyboard.press('Escape')
  await first.page.locator('.noted.blue').waitFor()
  await first.app.close()

  const { page, button, menu, choose, errors } = await first.launch()
  await expect
    .poll(async () => wordsUnder(words, await highlightedBoxes(page, PAGE.width, '.noted.blue')))
    .toBe('swarm in May')
  await page.locator('.noted').click({ force: true })
  await expect(page.getByLabel('Your note')).toHaveValue('Earlier in the south')
  await button('Done').click()
  await choose(join(first.folder, 'marked.pdf'))
  await menu(button('Actions for bees.pdf'), 'Save with highlights…')
  await expect(() =>
    expect(readFileSync(join(first.folder, 'marked.pdf'), 'latin1')).toContain('Earlier in the south'),
  ).toPass()
  expect(errors).toEqual([])
})

test('a text is highlighted at the very words, an answer is kept, and both are searched and exported', async ({
  start,
}) => {
  const { page, drop, file, button, ask, menu, choose, folder } = await start()
  await drop([file('rent.md', 'The rent is 900, and the rent is due monthly.\n\nPets are allowed.')])
  await selectWords(page.locator('[data-line="1"]'), 'rent is', 1)
  await button('Highlight in green').click()
  await expect.poll(() => markedWords(page, 'noted-green')).toEqual(['rent is'])
  expect(await page.evaluate(() => [...CSS.highlights.get('noted-green')][0].startOffset)).toBe(25)
  await ask('Are pets allowed?')
  await button('Keep as a note').click()

  await page.getByRole('tab', { name: 'Notes' }).click()
  const notes = page.getByRole('list', { name: 'Notes' }).getByRole('listitem')
  await expect(notes).toHaveText([/^rent\.mdrent is/, /Are pets allowed\?/])
  await page.getByLabel('Search notes').fill('pets')
  await expect(notes).toHaveCount(1)
  await choose(join(folder, 'notes.md'))
  await menu(button('Export these notes'), 'Export as Markdown…')
  await expect(() => expect(readFileSync(join(folder, 'notes.md'), 'utf8')).toContain('“Pets are allowed.”')).toPass()
  await page.getByLabel('Search notes').fill('')
  await expect(notes).toHaveCount(2)
  await menu(button('Actions for this note').first(), 'Delete')
  await expect.poll(() => markedWords(page, 'noted-green')).toEqual([])
})

test('references are imported, corrected, listed and copied in a style', async ({ start }) => {
  const { page, drop, file, button, menu, choose, clipboard } = await start()
  await drop(Object.entries(PAPERS).map(([name, text]) => file(name, text)))
  await page.getByRole('heading', { name: '3 documents' }).waitFor()
  await choose(file('zotero.bib', BIBTEX))
  await menu(button('Add'), 'Import references…')
  await page.getByText('Documents matched: 3.').waitFor()
  await menu(button('Actions for scan02.md'), 'Edit reference…')
  await expect(page.getByLabel('Authors')).toHaveValue('Müller, Jo')
  await page.getByLabel('Year').fill('2018')
  await button('Save').click()
  await page.getByRole('button', { name: /^Cider Müller · 2018/ }).click()

  await page.getByTitle('Settings…').click()
  await page.getByRole('tab', { name: 'General' }).click()
  await page.getByLabel('Author and year (APA)').check()
  await page.keyboard.press('Escape')
  await page.locator('.sheet').getByText('Cider rests').selectText()
  await button('Copy with reference').click()
  await expect
    .poll(clipboard)
    .toMatch(/^“Cider rests for a year\.” \(Müller, 2018\)\n\nReferences\nMüller, J\. \(2018\)\. Cider\./)
})
