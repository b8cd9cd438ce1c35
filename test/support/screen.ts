import { spawn } from 'node:child_process'
import { once } from 'node:events'

/** Starts a virtual screen where there is no real one, and returns what stops it. */
export default async function startScreen() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return () => {}
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const [number] = await once(xvfb.stdout, 'data')
  process.env.DISPLAY = `:${String(number).trim()}`
  return () => {
    delete process.env.DISPLAY
    xvfb.kill()
  }
}
