// Builds this system's installer, installs it, tests the installed app, and uninstalls it.
// With --built, it takes the installer that is in dist/ already.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasScreen } from '../test/support/provision/provision.mjs'
import { testWithLoopbackOnly } from './loopback-only.mjs'
import { INSTALLERS } from './packaging/install-here.mjs'
import { install, orExit, root, run, runningNode, say, tool } from './steps.mjs'

const { kind, ending, install: installApp } = INSTALLERS[process.platform]
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

install()
if (!hasScreen()) say('there is no display and no Xvfb, so the window will not open')
if (!process.argv.includes('--built')) orExit(run(runningNode, ['scripts/dist.mjs', kind]))
const { uninstall, ...paths } = installApp(join(root, 'dist', `Pincite-${version}-${ending}`))
const env = { TEST_INSTALLED: JSON.stringify(paths) }
const status =
  process.platform === 'linux'
    ? testWithLoopbackOnly('test/packaged', env)
    : tool('@playwright/test', ['test'], { stdio: 'inherit', env: { ...env, TEST_FOLDER: 'test/packaged' } })
uninstall()
process.exit(status)
