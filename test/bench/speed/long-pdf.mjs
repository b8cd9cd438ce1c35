// A PDF of 5,000 pages: importing it, and opening it at a citation.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { launchApp } from '../../support/app.ts'
import { questionOn, writerFrom } from '../../support/prose.ts'
import { pdfOf } from './corpus.mjs'
import { environment, onScreen, PINCITE, peakMemoryMb, report, shownAt, succeed } from './measure.mjs'

const PAGES = 5000

async function openAtCitation(env) {
  const { app, page, ask, lastTurn } = await launchApp(env)
  await ask(
    questionOn(
      writerFrom(1)
        .paragraphs(3.5 * PAGES)
        .at(-1),
    ),
  )
  const citation = lastTurn.getByRole('button', { name: 'Citation 1' })
  await citation.waitFor()
  await sleep(2000)
  const [shown, clicked] = [shownAt(page, '.page[data-loaded]:has(.highlight) .textLayer span'), Date.now()]
  await citation.dispatchEvent('click')
  const wait = (await shown) - clicked
  report(
    `Opening it at a citation on page ${await page.locator('.page:has(.highlight)').getAttribute('data-page-number')}`,
    wait / 1000,
    's',
  )
  await app.close()
}

export default async function measureLongPdf({ scratch }) {
  const env = () => environment(scratch, 'long', { PINCITE_EMBED_MODEL: 'none' })
  const path = join(scratch, 'long.pdf')
  writeFileSync(path, await pdfOf(1, PAGES))
  const peak = await peakMemoryMb(async () =>
    report(`Importing a PDF of ${PAGES} pages`, (await succeed([...PINCITE, 'add', path], env())).ms / 1000, 's'),
  )
  report('Peak memory meanwhile', peak, 'MB')
  await onScreen(() => openAtCitation(env()))
}
