// Makes the README's screenshot from the real window. Run `npm test` once first, which sets up Electron.
import { join } from 'node:path'
import { launchApp } from '../test/support/app.ts'
import { provisioned } from '../test/support/provision/cache.mjs'
import startScreen from '../test/support/screen.ts'
import { createWorkspace, ROOT } from '../test/support/workspace.ts'

const stopScreen = await startScreen()
const { env, dispose } = await createWorkspace({
  env: { PINCITE_CHAT_MODEL: 'none', PINCITE_EMBED_MODEL: 'builtin', PINCITE_MODEL_DIR: provisioned().models },
})
const { app, page, button, ask, lastTurn } = await launchApp(env)
await button('Try the samples').click()
await page.getByText('PDF · 2 pages').waitFor()
for (const question of [
  'Who owns the trade mark?',
  'What is the price of Single origin in 2027?',
  'What interest is charged on late payments?',
]) {
  await ask(question)
  await page.locator('.turn[aria-busy]').waitFor({ state: 'detached', timeout: 300_000 })
}
await lastTurn.getByRole('list', { name: 'Sources' }).getByRole('button').first().click()
await page.locator('.highlight').first().waitFor()
await page.waitForTimeout(1000)
await page.screenshot({ path: join(ROOT, 'docs', 'screenshot.png') })
await app.close()
dispose()
stopScreen()
