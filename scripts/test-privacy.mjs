// Traces every process of the command line and the window for network calls. Linux only: see docs/privacy.md.
import { chmodSync, cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { provision } from '../test/support/provision/provision.mjs'
import { testWithLoopbackOnly } from './loopback-only.mjs'
import { buildCore, buildWindow, fetchModels, install, say } from './steps.mjs'

install()
buildCore()
buildWindow()
fetchModels()
const { programs, missing } = provision()
if (!programs.electron || !programs.models || !programs.gguf) {
  say(`cannot run ${missing.join('; ')}`)
  process.exit(1)
}

// The ordinary user may not be able to read the cache that these are in.
const readable = mkdtempSync(join(tmpdir(), 'pincite-programs-'))
chmodSync(readable, 0o755)
cpSync(dirname(programs.electron), join(readable, 'electron'), { recursive: true, verbatimSymlinks: true })
cpSync(programs.models, join(readable, 'models'), { recursive: true })
cpSync(programs.gguf, join(readable, 'chat.gguf'))
const status = testWithLoopbackOnly('test/privacy', {
  TEST_ELECTRON: join(readable, 'electron', basename(programs.electron)),
  TEST_MODELS: join(readable, 'models'),
  TEST_GGUF: join(readable, 'chat.gguf'),
})
rmSync(readable, { recursive: true, force: true })
process.exit(status)
