import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { downloadFile } from '../../src-main/core/network/download'
import { Outbound } from '../../src-main/core/network/outbound'
import { listen, tripwire } from '../support/loopback'
import { scriptedHub } from '../support/scripted-hub'
import { createWorkspace } from '../support/workspace'

const FILE = Buffer.from(Array.from({ length: 200_000 }, (_, i) => i % 251))

async function start(proxiesOf = () => ({})) {
  const [{ folder, dispose }, hub] = [await createWorkspace(), await scriptedHub(() => FILE)]
  const outbound = new Outbound(folder, proxiesOf(hub))
  onTestFinished(() => outbound.close().then(hub.close).then(dispose))
  const target = join(folder, 'model.bin')
  const download = (more = {}) =>
    downloadFile(outbound, {
      url: `${hub.url}/model.bin`,
      mayFollow: () => true,
      target,
      mostBytes: FILE.length,
      patienceMs: 2000,
      signal: new AbortController().signal,
      onProgress() {},
      ...more,
    })
  return { hub, target, download, isWhole: () => readFileSync(target).equals(FILE) }
}

test.each(['cut', 'stall'])('after a %s, a download goes on from where it was', async (fault) => {
  const { hub, download, isWhole } = await start()
  const progress = []
  hub.faults = [fault]
  await download({ onProgress: (...shown) => progress.push(shown) })
  expect([isWhole(), progress.at(-1)]).toEqual([true, [FILE.length, FILE.length]])
  expect(hub.transfers.at(-1).from).toBeGreaterThan(0)
})

test('a busy server is tried again, and a refusal is not', async () => {
  const { hub, download, isWhole } = await start()
  hub.faults = [403]
  await expect(download()).rejects.toThrow('HTTP 403')
  hub.faults = [503, 429]
  await download()
  expect([isWhole(), hub.transfers.length]).toEqual([true, 4])
})

test('what a stopped download leaves is used by the next, unless it proves wrong', async () => {
  const { hub, target, download, isWhole } = await start()
  writeFileSync(`${target}.part`, FILE.subarray(0, 1000))
  await download()
  writeFileSync(`${target}.part`, 'the start of another file')
  await download()
  expect([isWhole(), hub.transfers.map(({ from }) => from)]).toEqual([true, [1000, 25, 0]])
})

test.each([
  ['corrupt', ['flip'], {}, 'download.corrupt'],
  ['longer than was stated', ['swell'], {}, 'download.tooLarge'],
  ['larger than is allowed', [], { mostBytes: 1000 }, 'download.tooLarge'],
])('a file that is %s is refused, and the earlier one stays', async (_kind, faults, more, code) => {
  const { hub, target, download } = await start()
  writeFileSync(target, 'earlier')
  hub.faults = faults
  await expect(download(more)).rejects.toMatchObject({ notice: { values: { name: 'model.bin', reason: { code } } } })
  expect([readFileSync(target, 'utf8'), existsSync(`${target}.part`)]).toEqual(['earlier', false])
})

test('a file that the disk cannot hold is refused before it is written', async () => {
  const { target, download } = await start()
  const huge = await listen((_request, response) => response.writeHead(200, { 'content-length': 2 ** 50 }).write('x'))
  onTestFinished(huge.close)
  await expect(download({ url: `http://${huge.host}/a`, mostBytes: 2 ** 51 })).rejects.toThrow(/free|space/)
  expect(existsSync(`${target}.part`)).toBe(false)
})

// The scripted hub answers a request for any host, as a proxy does.
test('a download goes through the proxy', async () => {
  const origin = await tripwire()
  const { download, isWhole } = await start((hub) => ({ httpProxy: hub.host }))
  await download({ url: `http://${origin.host}/model.bin` })
  expect([isWhole(), origin.connections]).toEqual([true, 0])
})
