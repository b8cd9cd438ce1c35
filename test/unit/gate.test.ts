import { describe, expect, test } from 'vitest'
import { methods } from '../../src-main/contract/methods'
import { EXPOSURE } from '../../src-main/desktop/exposure'
import { Gate } from '../../src-main/desktop/gate'

/** What becomes of a call when the user has picked one folder, and says no to every question. */
async function outcome(method, request) {
  const gate = new Gate(async () => ({ webhookHosts: ['known.example'] }))
  gate.admit(['/picked'])
  try {
    await gate.check(method, request, async () => false)
    return 'passes'
  } catch ({ code }) {
    return code === 'cancelled' ? 'asks' : 'refused'
  }
}

test.each([
  ['models.setServer', { address: '192.0.2.1:11434' }, 'asks'],
  ['models.setServer', { address: null }, 'passes'],
  ['data.erase', {}, 'asks'],
  ['folders.resume', { path: '/any' }, 'asks'],
  ['agent.configure', { enabled: true, webhookHosts: ['known.example'] }, 'passes'],
  ['agent.configure', { enabled: true, webhookHosts: ['known.example', 'new.example'] }, 'asks'],
  ['agent.serve', { webhookHosts: ['new.example'] }, 'asks'],
  ['agent.serve', { host: '0.0.0.0' }, 'refused'],
  ['agent.serve', { token: null }, 'refused'],
  ['models.pull', { name: 'qwen3:4b' }, 'passes'],
  ['models.pull', { name: 'registry.example/secret' }, 'refused'],
  ['ask', { text: 'Why?', attachments: [{ path: '/picked/../private' }] }, 'refused'],
  ['library.add', { paths: ['/picked', '/picked/a.pdf'] }, 'passes'],
  ['library.add', { paths: ['/picked/a.pdf', '/picked-too/b.pdf'] }, 'refused'],
  ['library.storedPdf', { docId: 'a' }, 'refused'],
])('%s with %j %s', async (method, request, wanted) => expect(await outcome(method, request)).toBe(wanted))

describe('every method that takes a path', () => {
  const CHECKED_BY_THE_CORE = ['folders.remove', 'folders.retry']
  const requestsWith = (path) => [{ path }, { paths: [path] }, { file: path }, { folder: path }]
  const taking = Object.keys(EXPOSURE).flatMap((method) =>
    requestsWith('/private')
      .filter((request) => JSON.stringify(methods[method].input.safeParse(request).data ?? {}).includes('/private'))
      .map((request) => [method, request]),
  )

  test.each(taking.filter(([method]) => !CHECKED_BY_THE_CORE.includes(method)))(
    'is kept from one that was not picked: %s',
    async (method, request) => expect(await outcome(method, request)).not.toBe('passes'),
  )
})
