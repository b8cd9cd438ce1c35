import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { test } from '../support/app.ts'
import { tripwire } from '../support/loopback.ts'
import { provisioned } from '../support/provision/cache.mjs'
import { CAPABLE } from '../support/scripted-ollama.ts'
import { SAMPLE_PDF } from '../support/workspace.ts'

test('images, links and scripts in a document or an answer stay text', async ({ start }) => {
  const wire = await tripwire()
  const markup = `![x](http://${wire.host}/a.png) [more](http://${wire.host}/b) <img src="http://${wire.host}/c"> <script>document.title='ran'</script>`
  const { page, drop, ask, lastTurn, file } = await start({
    ollama: { models: [CAPABLE], reply: () => `The lamp is blue. ${markup}` },
  })
  await drop([file('lamp.md', `The lamp is blue. ${markup}`)])
  await expect(page.locator('.sheet')).toContainText('<script>')
  await ask('Is the lamp blue?')
  await expect(lastTurn.locator('.answer')).toContainText('<script>')
  await expect(page.locator('#root').locator('img, a, script')).toHaveCount(0)
  expect(wire.connections).toBe(0)
})

test('the page cannot reach the network, Node, or a file that was not dropped', async ({ start }) => {
  const wire = await tripwire()
  const { app, page, file } = await start()
  const outcome = await page.evaluate(
    async ({ host, path }) => {
      const reply = new Promise((resolve) =>
        window.pincite.listen((message) => message.id === 'own' && resolve(message)),
      )
      window.pincite.send({ type: 'call', id: 'own', method: 'library.add', request: { paths: [path] } })
      const status = (address) =>
        fetch(address).then(
          (response) => response.status,
          () => 'blocked',
        )
      return {
        network: await status(`http://${host}/`),
        outsidePage: await status('/..%2f..%2fpackage.json'),
        popUp: window.open(`http://${host}/`),
        node: typeof require + typeof process,
        madeUpFile: await window.pincite.admitDropped([new File(['x'], path)]),
        importing: (await reply).error?.code,
      }
    },
    { host: wire.host, path: file('private.txt', 'Private.') },
  )
  expect(outcome).toEqual({
    network: 'blocked',
    outsidePage: 404,
    popUp: null,
    node: 'undefinedundefined',
    madeUpFile: [],
    importing: 'file_denied',
  })

  // The request filter holds even where the page's own policy does not apply.
  const fromSession = await app.evaluate(
    ({ BrowserWindow }, host) =>
      BrowserWindow.getAllWindows()[0]
        .webContents.session.fetch(`http://${host}/`)
        .then(() => 'sent', String),
    wire.host,
  )
  expect(fromSession).toContain('ERR_BLOCKED_BY_CLIENT')
  expect(wire.connections).toBe(0)
})

test('from a fresh profile, Chromium attempts no request while a PDF is imported, indexed, asked about and shown', async ({
  start,
}) => {
  const { models } = provisioned()
  const { app, page, drop, ask, lastTurn, folder } = await start({
    env: models ? { PINCITE_EMBED_MODEL: 'builtin', PINCITE_MODEL_DIR: models } : {},
    args: ({ folder }) => [`--log-net-log=${join(folder, 'net.json')}`],
  })
  await drop([SAMPLE_PDF])
  await expect(page.getByRole('list', { name: 'Documents', exact: true })).toContainText('PDF · 2 pages')
  await ask('Which law governs the agreement?')
  await lastTurn.getByRole('button', { name: 'Citation 1' }).click()
  await page.locator('.highlight').first().waitFor()
  await app.close()
  const log = readFileSync(join(folder, 'net.json'), 'utf8')
  expect(log).toContain('"events"')
  expect(log.slice(log.indexOf('"events"')).match(/"(?:url|host)":"[^"]*"/g)).toBeNull()
})
