import { expect, onTestFinished, test, vi } from 'vitest'
import { OpenSessions } from '../../src-main/core/models/onnx/open-sessions'
import { openSession } from '../../src-main/core/models/onnx/session'

vi.mock('../../src-main/core/models/onnx/session', () => ({
  openSession: vi.fn(async () => ({ run: async () => ({}), unload: vi.fn() })),
}))

test('an encoder stays loaded while it is used, is unloaded when idle, and loads again', async () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const sessions = new OpenSessions(1000)
  const first = await sessions.get('a', {})
  for (let i = 0; i < 3; i++) {
    vi.advanceTimersByTime(900)
    await (await sessions.get('a', {})).run([])
  }
  expect([openSession.mock.calls.length, first.unload.mock.calls.length]).toEqual([1, 0])
  vi.advanceTimersByTime(1000)
  expect(first.unload).toHaveBeenCalledOnce()
  expect(await sessions.get('a', {})).not.toBe(first)
})
