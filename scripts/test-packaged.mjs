// Builds this system's installer, installs it, tests the installed app, and uninstalls it.
// With --built, it takes the installer that is in dist/ already.
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hasScreen, smallGguf } from '../test/support/provision/provision.mjs'
import { testWithLoopbackOnly } from './loopback-only.mjs'
import { INSTALLERS } from './packaging/install-here.mjs'
import { install, orExit, root, run, runningNode, say, tool } from './steps.mjs'

const { kind, ending, install: installApp } = INSTALLERS[process.platform]
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

install()
if (!hasScreen()) say('there is no display and no Xvfb, so the window will not open')
const gguf = smallGguf()
if (!gguf) {
  say('cannot get the small chat model: it needs ollama or micromamba on the PATH')
  process.exit(1)
}
if (!process.argv.includes('--built')) orExit(run(runningNode, ['scripts/dist.mjs', kind]))
const { uninstall, ...paths } = installApp(join(root, 'dist', `Pincite-${version}-${ending}`))
// The ordinary user may not be able to read the cache.
const readable = mkdtempSync(join(tmpdir(), 'pincite-model-'))
chmodSync(readable, 0o755)
const env = { TEST_INSTALLED: JSON.stringify(paths), TEST_GGUF: join(readable, 'chat.gguf') }
cpSync(gguf, env.TEST_GGUF)
const status =
  process.platform === 'linux'
    ? testWithLoopbackOnly('test/packaged', env)
    : tool('@playwright/test', ['test'], { stdio: 'inherit', env: { ...env, TEST_FOLDER: 'test/packaged' } })
uninstall()
rmSync(readable, { recursive: true, force: true })
process.exit(status)
