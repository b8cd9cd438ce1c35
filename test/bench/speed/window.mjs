// The real window: importing 10,000 documents, starting with them, and asking.
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { configFrom } from '../../../src-main/core/base/config.ts'
import { launchApp } from '../../support/app.ts'
import { questionAbout, writeNotes } from './corpus.mjs'
import {
  environment,
  median,
  memoryMb,
  onScreen,
  PINCITE,
  peakMemoryMb,
  report,
  shownAt,
  succeed,
  timed,
} from './measure.mjs'

const DOCUMENTS = 10_000
const FOR_EVER = { timeout: 0 }

async function importMany(scratch, env) {
  const folder = writeNotes(join(scratch, 'many'), 0, DOCUMENTS, 1)
  const { app, page, drop } = await launchApp(env)
  await sleep(2000)
  await page.evaluate(() => {
    window.longest = 0
    new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration))
    }).observe({ type: 'longtask' })
  })
  const peak = await peakMemoryMb(async () => {
    const readable = () =>
      page.waitForFunction(
        (text) => document.querySelector('.library-head')?.textContent.includes(text),
        DOCUMENTS.toLocaleString('en'),
        { ...FOR_EVER, polling: 500 },
      )
    report(
      `Importing ${DOCUMENTS} documents, until keyword search works`,
      (await timed(() => drop([folder]).then(readable))) / 1000,
      's',
    )
    await sleep(20_000)
  }, app.process().pid)
  report(
    'Longest task in the window meanwhile (0: none reached 50 ms)',
    await page.evaluate(() => window.longest),
    'ms',
  )
  report('Peak memory meanwhile, and as vectors are made', peak, 'MB')
  await app.close()
  await succeed([...PINCITE, 'add', join(folder, 'Report 0.txt')], env)
}

async function launchAndAsk(env) {
  const launches = []
  for (let i = 0; i < 5; i++) {
    const { app, page } = await launchApp(env)
    const listed = await shownAt(page, '.library-row')
    launches.push(listed - (await app.evaluate(() => performance.timeOrigin)))
    await app.close()
  }
  report('Launch, until the documents are listed (median of 5)', median(launches) / 1000, 's')

  const { app, page, message } = await launchApp(env)
  await sleep(15_000)
  report('Memory, idle', memoryMb(app.process().pid), 'MB')
  const waits = []
  for (let n = 1; n <= 9; n++) {
    await message.pressSequentially(questionAbout(n * 1000), { delay: 40 })
    const [shown, asked] = [shownAt(page, '.turn:has(.source-card, .sources)', n), Date.now()]
    await message.press('Enter')
    waits.push((await shown) - asked)
    await page.locator('.turn[aria-busy]').waitFor({ state: 'detached' })
  }
  report('Source lines on screen, first question', waits[0] / 1000, 's')
  report('Source lines on screen, median', median(waits) / 1000, 's')
  await sleep(15_000)
  report('Memory, idle after those questions', memoryMb(app.process().pid), 'MB')
  await sleep(configFrom(env).idleMs.encoder)
  report('Memory, once the models have been unloaded', memoryMb(app.process().pid), 'MB')
  await app.close()
}

export default function measureWindow({ scratch }) {
  return onScreen(async () => {
    const env = environment(scratch, 'window')
    await importMany(scratch, env)
    await launchAndAsk(env)
  })
}
