// Every check, in the order of how soon it can fail.
import { join } from 'node:path'
import { provision } from '../test/support/provision/provision.mjs'
import { buildCore, buildWindow, fetchModels, install, orExit, root, run, say, tool } from './steps.mjs'

const shown = { stdio: ['ignore', 'inherit', 'inherit'] }

function step(name, work) {
  say(name)
  orExit(work())
}

install()
step('lint', () => tool('@biomejs/biome', ['check', '--error-on-warnings'], shown))
step('types', () => tool('typescript', ['-p', '.'], shown) || tool('typescript', ['-p', 'src-renderer'], shown))
step('import rules', () => tool('dependency-cruiser', ['src-main', 'src-renderer'], shown))
step('unused code', () => tool('knip', [], shown))
buildCore()
buildWindow()
fetchModels({ PINCITE_HOME: join(root, 'node_modules', '.cache', 'pincite', 'home') })

const { programs, missing } = provision()
for (const reason of missing) say(`SKIPPING ${reason}`)
if (missing.length > 0 && process.env.CI === 'true') {
  say('with CI=true, a skipped suite is a failure')
  process.exit(1)
}

if (programs.ruff) step('lint Python', () => run(programs.ruff, ['check', '--no-cache', 'test'], shown))
step('unit and integration tests', () => tool('vitest', ['run'], shown))
if (programs.electron) step('the window', () => tool('@playwright/test', ['test'], shown))
