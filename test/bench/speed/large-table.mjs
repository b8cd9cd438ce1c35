// A table of 500 documents by 20 questions in the real window: while it fills, and as it is opened, scrolled and sorted.
import { join } from 'node:path'
import { launchApp } from '../../support/app.ts'
import { questionAbout, writeNotes } from './corpus.mjs'
import { environment, onScreen, PINCITE, percentile, report, succeed, timed } from './measure.mjs'

const SIZE = { documents: 500, columns: 20 }

/** The gaps between frames while `work` ran. */
async function framesDuring(page, work) {
  await page.evaluate(() => {
    const frames = []
    const note = (time) => window.frames_ === frames && frames.push(time) && requestAnimationFrame(note)
    window.frames_ = frames
    requestAnimationFrame(note)
  })
  await work()
  const times = await page.evaluate(() => window.frames_.splice(0))
  return times.slice(1).map((time, i) => time - times[i])
}

async function useTable(env) {
  const { app, page, button, menu } = await launchApp(env)
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1440, 900))
  await page.getByRole('tab', { name: 'Table' }).click()
  const questions = Array.from({ length: SIZE.columns }, (_, i) => questionAbout(i))
  await page.getByLabel('Questions').fill(questions.join('\n'))
  const reportFrames = async (what, work) =>
    report(`${what}: 95th percentile of the frames`, percentile(await framesDuring(page, work), 0.95), 'ms')
  async function scroll() {
    await page.getByRole('gridcell').first().hover()
    for (let step = 0; step < 150; step++) await page.mouse.wheel(0, step < 100 ? 100 : -100)
  }
  await button('Make table').click()
  await button('Stop').waitFor()
  await reportFrames('Scrolling while it fills', scroll)
  await page.locator('.table-progress').waitFor({ state: 'detached', timeout: 0 })
  await reportFrames('Scrolling', scroll)
  report(
    'Sorting by a column',
    await timed(() =>
      menu(page.locator('thead button').nth(1), 'Sort descending').then(() => page.locator('[aria-sort]').waitFor()),
    ),
    'ms',
  )
  report(
    'Loading the window with it',
    await timed(() => page.reload().then(() => page.locator('.review-grid').waitFor({ state: 'attached' }))),
    'ms',
  )
  await app.close()
  const path = join(env.PINCITE_HOME, 'table.xlsx')
  report('Exporting it as a workbook', (await succeed([...PINCITE, 'tables', 'export', '1', path], env)).ms / 1000, 's')
}

export default function measureLargeTable({ scratch }) {
  return onScreen(async () => {
    const env = environment(scratch, 'large-table', { PINCITE_EMBED_MODEL: 'none' })
    await succeed([...PINCITE, 'add', writeNotes(join(scratch, 'rows'), 0, SIZE.documents, 2)], env)
    await useTable(env)
  })
}
