import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'

const KEY = 'Where is the spare key?'

async function withNote(start) {
  const opened = await start()
  await opened.drop([opened.file('note.txt', 'The spare key is under the mat.')])
  await opened.page.locator('.sheet').waitFor()
  return opened
}

test('while the core hangs the window still works, Stop ends the wait, and the next question is answered', async ({
  start,
}) => {
  test.skip(process.platform === 'win32', 'Windows has no signal that freezes a process')
  const { app, page, ask, button, lastTurn, message } = await withNote(start)
  await app.evaluate(({ app }) =>
    process.kill(app.getAppMetrics().find(({ name }) => name === 'Pincite core').pid, 'SIGSTOP'),
  )
  await ask(KEY)
  await message.fill('Still typing')
  await button('Stop').click()
  await expect(page.getByRole('alert')).toContainText('engine stopped')
  await ask(KEY)
  await expect(lastTurn.locator('.answer')).toContainText('under the mat')
})

test('a page that crashes comes back with its library', async ({ start }) => {
  const { app } = await withNote(start)
  const listed = () =>
    app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(
        "document.querySelector('.library-row')?.textContent ?? ''",
      ),
    )
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]
    process.kill(webContents.getOSProcessId(), 'SIGKILL')
    return new Promise((resolve) => webContents.once('did-finish-load', resolve))
  })
  await expect.poll(listed).toContain('note.txt')
})

test('a damaged library is named, and one click repairs it', async ({ start }) => {
  const first = await withNote(start)
  await first.app.close()
  writeFileSync(join(first.home, 'library.db'), 'Not a database. '.repeat(500))
  const { page, ask, button, lastTurn } = await first.launch()
  await expect(page.getByRole('alert').filter({ has: button('Repair') })).toContainText('damaged')
  await button('Repair').click()
  await page.getByRole('heading', { name: '1 document' }).waitFor()
  await ask(KEY)
  await expect(lastTurn.locator('.answer')).toContainText('under the mat')
  await expect(page.getByRole('alert')).toHaveCount(0)
})
