import { describe, expect, test } from 'vitest'
import { isModelHub } from '../../src-main/core/models/hub'
import { ollamaAddress } from '../../src-main/core/models/ollama/address'
import { isCloudName } from '../../src-main/core/models/ollama/server'
import { allowingHosts, hostOf, isAllowedHost } from '../../src-main/core/network/socket-guard'
import { mayLoad } from '../../src-main/desktop/app-address'

// The rules are pure functions: nothing here opens a connection.

describe('OLLAMA_HOST', () => {
  test.each([
    [undefined, 'http://127.0.0.1:11434'],
    ['localhost', 'http://localhost:11434'],
    [':9000', 'http://127.0.0.1:9000'],
    ['0.0.0.0', 'http://127.0.0.1:11434'],
    ['::', 'http://[::1]:11434'],
    ['[::1]:8', 'http://[::1]:8'],
    ['http://localhost', 'http://localhost'],
    [' "https://127.0.0.2:8443/ollama/" ', 'https://127.0.0.2:8443/ollama'],
  ])('%s means %s', (value, address) => {
    expect(ollamaAddress(value)).toBe(address)
  })

  test.each([
    'ollama.example',
    '192.0.2.1',
    '127.0.0.1.example',
    'localhost@other.example',
    'ftp://localhost',
    'localhost:99999',
    'a b',
  ])('%s is refused', (value) => {
    expect(() => ollamaAddress(value)).toThrow(/OLLAMA_HOST/)
  })
})

test('the model hub is allowed only while a download runs', async () => {
  expect(isAllowedHost('huggingface.co')).toBe(false)
  await allowingHosts(isModelHub, async () => {
    expect(['huggingface.co', 'files.hf.co', 'nothuggingface.co'].map(isAllowedHost)).toEqual([true, true, false])
  })
  expect(isAllowedHost('huggingface.co')).toBe(false)
})

test.each([
  [[80, 'a.example'], 'a.example'],
  [[{ port: 80, host: 'a.example' }], 'a.example'],
  [[[{ port: 80, host: 'a.example', path: null }, null]], 'a.example'],
  [['80'], 'localhost'],
  [['/a/pipe'], null],
])('the guard reads connect(%j) as %s', (args, host) => {
  expect(hostOf(args)).toBe(host)
})

test('cloud models are known by name', () => {
  expect(['big:cloud', 'big:120B-Cloud', 'cloudy:1b', 'cloud'].map(isCloudName)).toEqual([true, true, false, false])
})

test('the window loads only its own files', () => {
  const addresses = [
    'pincite://app/index.html',
    'pincite://other/',
    'http://127.0.0.1/',
    'ws://127.0.0.1/',
    'file:///a',
  ]
  expect(addresses.filter(mayLoad)).toEqual(['pincite://app/index.html'])
})
