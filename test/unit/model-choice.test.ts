import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { recommendedFor } from '../../src-main/core/models/llama/catalogue'
import { pickChatModel } from '../../src-main/core/models/ollama/catalogue'
import { withoutThoughts } from '../../src-main/core/models/thoughts'

const model = (name, gigabytes, more = {}) => ({
  name,
  bytes: gigabytes * 1e9,
  parameters: gigabytes * 1.6e9,
  capabilities: ['completion'],
  ...more,
})

test('the largest general chat model that fits is picked', () => {
  const embedder = model('embed', 7, { capabilities: ['embedding'] })
  const installed = [model('tiny', 1), model('mid', 5), model('huge', 40), model('x-coder', 6), embedder]
  expect(pickChatModel(installed, 16e9).name).toBe('mid')
  expect(pickChatModel(installed, 4e9).name).toBe('tiny')
  expect(pickChatModel([embedder], 16e9)).toBeNull()
})

test('a large model that fits comes before a toy, and before a middling one once it is known to be quick', () => {
  const [toy, middling, large] = [model('a:270m', 0.3), model('a:4b', 3), model('a:27b', 17)]
  expect(pickChatModel([toy, large], 128e9)).toEqual(large)
  expect(pickChatModel([toy, large], 16e9)).toEqual(toy)
  expect(pickChatModel([middling, { ...large, tokensPerSecond: 300 }], 128e9).name).toBe('a:27b')
  expect(pickChatModel([middling, { ...large, tokensPerSecond: 3 }], 128e9).name).toBe('a:4b')
})

test.each([
  ['a slow machine with much memory', 64e9, 200, 2],
  ['a laptop', 16e9, 500, 4],
  ['a fast machine with little memory', 8e9, 5000, 4],
  ['a fast machine', 32e9, 5000, 9],
])('%s (%d bytes, speed %d) is recommended %d billion parameters', (_machine, memory, speed, billions) => {
  expect(recommendedFor(memory, speed).billions).toBe(billions)
})

test('however a stream is divided, its thoughts are left out and its answer arrives whole', async () => {
  const words = fc.stringMatching(/^[a-z][a-z <>/]{0,20}$/)
  await fc.assert(
    fc.property(words, words, fc.boolean(), fc.integer({ min: 1, max: 9 }), (thought, answer, opens, size) => {
      let shown = ''
      const filter = withoutThoughts(!opens, (text) => {
        shown += text
      })
      const stream = `${opens ? '<think>' : ''}${thought}</think>\n${answer}`
      for (let at = 0; at < stream.length; at += size) filter.hear(stream.slice(at, at + size))
      expect([filter.finish(true).text, shown]).toEqual([answer, answer])
    }),
  )
})
