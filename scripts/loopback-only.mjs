import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ownNode, programOf, run } from './steps.mjs'

const NOBODY = '65534'

/**
 * Runs a folder of Playwright tests as an ordinary user, in a Linux network namespace that has only loopback, and with
 * `CI` unset, which some libraries take as a reason to keep quiet.
 */
export function testWithLoopbackOnly(folder, variables) {
  const isRoot = process.getuid() === 0
  const home = mkdtempSync(join(tmpdir(), 'pincite-user-'))
  if (isRoot) run('chown', [`${NOBODY}:${NOBODY}`, home])
  const [program, ...args] = [
    ...(isRoot ? ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'] : []),
    ...['unshare', '--user', '--map-current-user', '--net', '--keep-caps'],
    ...['sh', '-c', 'ip link set lo up && exec setpriv --ambient-caps=-all --inh-caps=-all "$@"', 'sh'],
    ...[ownNode(), programOf('@playwright/test'), 'test', '--output', join(home, 'results')],
  ]
  const PATH = `${process.env.PATH}:/usr/sbin:/sbin`
  const env = { PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8', TEST_FOLDER: folder, ...variables }
  const status = run(program, args, { stdio: 'inherit', env })
  if (status === 0) rmSync(home, { recursive: true, force: true })
  return status
}
