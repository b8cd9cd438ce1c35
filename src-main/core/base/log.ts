import { appendFileSync, existsSync, mkdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { moveFile } from './move-file'

// A small record of what went wrong. It can be sent with a bug report, so it holds no text and no name of a document.

const ROTATE_AT_BYTES = 2 ** 19
const FRAMES_KEPT = 6
const CAUSES_KEPT = 5

export const logFolder = (home: string) => join(home, 'logs')
export const logPath = (home: string) => join(logFolder(home), 'pincite.log')

/** The kind, codes and place of an error and of its causes. Their messages are left out, as they may quote anything. */
export function traceOf(error: unknown, causesLeft = CAUSES_KEPT): string {
  if (!(error instanceof Error)) return `thrown ${typeof error}`
  const { name, message, stack = '', cause, code, syscall } = error as NodeJS.ErrnoException
  const labels = [name, code, syscall].filter((label) => label && /^\w{1,40}$/.test(label))
  const afterMessage = stack.includes(message) ? stack.slice(stack.indexOf(message) + message.length) : ''
  const frames = afterMessage.match(/^ {4}at .*/gm)?.slice(0, FRAMES_KEPT) ?? []
  const causes = cause !== undefined && causesLeft > 0 ? [`  caused by ${traceOf(cause, causesLeft - 1)}`] : []
  return [labels.join(' '), ...frames, ...causes].join('\n')
}

/** Never makes the library's folder, and never fails: a full disk is reported where it matters. */
export function log(home: string, entry: string): void {
  const path = logPath(home)
  try {
    if (!existsSync(home)) return
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    appendFileSync(path, `${new Date().toISOString()} [${process.pid}] ${entry}\n`)
    if (statSync(path).size > ROTATE_AT_BYTES) moveFile(path, join(logFolder(home), 'pincite.1.log'))
  } catch {
    // The entry is lost.
  }
}

/** Records an error that is about to end this process. */
export const logCrashes = (home: string, name: string) =>
  void process.on('uncaughtExceptionMonitor', (error) => log(home, `uncaught in the ${name}: ${traceOf(error)}`))
