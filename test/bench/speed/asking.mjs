import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { batchOf, timed } from './measure.mjs'

/** So many questions, evenly spaced. */
export function sampleOf(questions, count) {
  const step = Math.max(1, Math.floor(questions.length / count))
  return questions.filter((_, i) => i % step === 0).slice(0, count)
}

/** The mean wait for an answer. A first question, which loads the models, is not counted. */
export async function meanWait([program, ...args], env, questions, pauseMs = 0) {
  const child = spawn(program, [...args, 'ask', '--batch', '-'], { env, stdio: ['pipe', 'pipe', 'ignore'] })
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]()
  const waits = []
  for (const text of ['Who signed the letter?', ...questions]) {
    await sleep(pauseMs)
    waits.push(
      await timed(async () => {
        child.stdin.write(batchOf([text]))
        const { error } = JSON.parse((await answers.next()).value)
        if (error) throw new Error(error.message)
      }),
    )
  }
  child.stdin.end()
  await once(child, 'close')
  return waits.slice(1).reduce((sum, wait) => sum + wait) / questions.length
}
