import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runProgram } from '../../support/command.ts'
import { provisioned } from '../../support/provision/cache.mjs'
import startScreen from '../../support/screen.ts'
import { CLI } from '../../support/workspace.ts'

export const PINCITE = [process.execPath, CLI]

export const environment = (scratch, name, more = {}) => ({
  PINCITE_MODEL_DIR: provisioned().models,
  ...process.env,
  PINCITE_HOME: join(scratch, name),
  PINCITE_EMBED_MODEL: 'builtin',
  PINCITE_CHAT_MODEL: 'none',
  ...more,
})

/** Only an `environment` that is made inside `work` knows of the screen. */
export async function onScreen(work) {
  const stopScreen = await startScreen()
  await work().finally(stopScreen)
}

export const report = (what, value, unit = '') =>
  console.log(`${what.padEnd(64)} ${Number(value.toPrecision(3))} ${unit}`)

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]
export const median = (values) => percentile(values, 0.5)

export async function timed(work) {
  const started = performance.now()
  await work()
  return performance.now() - started
}

export async function timeEach(items, work) {
  const times = []
  for (const item of items) times.push(await timed(() => work(item)))
  return times
}

export async function succeed(command, env, options) {
  const run = await runProgram(command, env, options)
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.stderr}${run.stdout}`.slice(0, 2000))
  return run
}

export const batchOf = (questions) =>
  questions.map((text, id) => `${JSON.stringify({ id: String(id), text })}\n`).join('')

/** Of a process and its descendants. Shared pages are divided among their users. Linux only. */
export function memoryMb(pid, countSelf = true) {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]) / 1024
    const children = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && parentOf(name) === String(pid))
    return children.reduce((sum, child) => sum + memoryMb(child), countSelf ? own : 0)
  } catch {
    return existsSync('/proc/self') ? 0 : Number.NaN
  }
}

function parentOf(pid) {
  try {
    return /\) \S (\d+)/.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))[1]
  } catch {
    return null
  }
}

/** The most memory in use while `work` ran: by `pid` and its descendants, or else by the programs that we started. */
export async function peakMemoryMb(work, pid) {
  let peak = 0
  const timer = setInterval(() => {
    peak = Math.max(peak, memoryMb(pid ?? process.pid, pid !== undefined))
  }, 1000)
  await work().finally(() => clearInterval(timer))
  return peak
}

/** The most memory that the built-in engine's process had while `work` ran, and the most that all the others had. */
export async function peakMemoryAroundEngineMb(work, pid) {
  const peaks = { engine: 0, others: 0 }
  const timer = setInterval(() => {
    const engines = spawnSync('pgrep', ['-f', 'engine-process.js'], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? []
    const engine = engines.reduce((sum, each) => sum + memoryMb(each), 0)
    peaks.engine = Math.max(peaks.engine, engine)
    peaks.others = Math.max(peaks.others, memoryMb(pid) - engine)
  }, 2000)
  await work().finally(() => clearInterval(timer))
  return peaks
}

/** The page's own clock at the first frame that has this element, as a date. */
export const shownAt = (page, selector, count = 1) =>
  page.evaluate(
    ([selector, count]) =>
      new Promise((resolve) => {
        const look = () =>
          document.querySelectorAll(selector).length >= count ? resolve(Date.now()) : requestAnimationFrame(look)
        look()
      }),
    [selector, count],
  )
