import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { nativeFaults, systemOf } from '../../scripts/packaging/natives.mjs'
import { scriptForApp, scriptForAppImage } from '../../src-main/desktop/command-script'
import { runProgram } from '../support/command'
import { createWorkspace, ROOT } from '../support/workspace'

async function workspace() {
  const made = await createWorkspace()
  onTestFinished(made.dispose)
  const program = (name, text) => {
    const path = made.file(name, text)
    chmodSync(path, 0o755)
    return path
  }
  return { ...made, program }
}

function header(pieces) {
  const head = Buffer.alloc(1024)
  for (const [offset, hex] of Object.entries(pieces)) head.write(hex, Number(offset), 'hex')
  return head
}
const MAC_ARM = header({ 0: 'cffaedfe0c000001' })

test.each([
  ['linux-x64', header({ 0: '7f454c46', 18: '3e00' })],
  ['darwin-arm64', MAC_ARM],
  ['win32-x64', header({ 0: '4d5a', 60: '80', 128: '504500006486' })],
  [null, header({ 0: '4d5a', 60: 'ffff' })],
])('machine code for %s is told by its header', (system, head) => expect(systemOf(head)).toBe(system))

test('a missing binary and one for another system are both faults', async () => {
  const { file, folder } = await workspace()
  file('better-sqlite3/prebuilds/darwin.node', MAC_ARM)
  const faults = nativeFaults(join(folder, 'files'), { os: 'darwin', cpu: 'x64' })
  expect(faults).toContain('sharp has no binary for darwin-x64')
  expect(faults.filter((fault) => /sqlite3|SQLite/.test(fault))).toEqual([expect.stringMatching(/for another system/)])
})

describe.skipIf(process.platform === 'win32')('the command of an app in a folder with an awkward name', () => {
  const PLACE = `Jo's "apps" $HOME`

  test('on macOS runs the app as Node, also through a link', async () => {
    const { program, folder, env } = await workspace()
    const app = program(`${PLACE}/MacOS/Pincite`, '#!/bin/sh\nprintf "%s\\n" "$ELECTRON_RUN_AS_NODE" "$@"')
    const resources = join(app, '..', '..', 'Resources')
    mkdirSync(join(resources, 'bin'), { recursive: true })
    cpSync(join(ROOT, 'resources', 'packaging', 'pincite'), join(resources, 'bin', 'pincite'))
    symlinkSync(join('files', PLACE, 'Resources', 'bin', 'pincite'), join(folder, 'link'))
    for (const command of [program('command', scriptForApp(resources)), join(folder, 'link')]) {
      const { stdout } = await runProgram([command, 'ask', 'a b'], env)
      expect(stdout).toBe(`1\n${resources}/app.asar/out/cli/pincite.js\nask\na b\n`)
    }
  })

  test('as an AppImage hands its arguments to the command line inside', async () => {
    const { program, file, folder, env } = await workspace()
    file('resources/app.asar/out/cli/pincite.js', 'console.log(JSON.stringify(process.argv.slice(2)))')
    const image = program(`${PLACE}/image`, `#!/bin/sh\nAPPDIR='${folder}/files' exec '${process.execPath}' "$@"`)
    const run = await runProgram([program('command', scriptForAppImage(image)), '--json', 'a b'], env)
    expect(run.json()).toEqual([['--json', 'a b']])
  })
})
