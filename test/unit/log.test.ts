import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { log, logFolder, traceOf } from '../../src-main/core/base/log'
import { createWorkspace } from '../support/workspace'

test('a trace has the codes and places of an error and its cause, and nothing of their messages', async () => {
  const message = fc.array(fc.constantFrom('zanzibar', '\n', '    at ', 'Error: ', ' '), { minLength: 1 })
  await fc.assert(
    fc.property(message, (pieces) => {
      const cause = Object.assign(new Error(pieces.join('')), { code: 'ECONNREFUSED', syscall: 'connect' })
      const trace = traceOf(new TypeError(pieces.join(''), { cause }))
      expect(trace).toMatch(/^TypeError\n[\s\S]*log\.test\.ts[\s\S]*caused by Error ECONNREFUSED connect/)
      expect(trace).not.toContain('zanzibar')
    }),
  )
})

test('the log stays small, and does not make the library’s folder', async () => {
  const { folder, home, dispose } = await createWorkspace()
  onTestFinished(dispose)
  log(home, 'Lost.')
  expect(readdirSync(folder)).toEqual([])
  for (let i = 0; i < 310; i++) log(folder, 'x'.repeat(10_000))
  const sizes = readdirSync(logFolder(folder)).map((name) => statSync(join(logFolder(folder), name)).size)
  expect(sizes.map((size) => size < 600_000)).toEqual([true, true])
})
