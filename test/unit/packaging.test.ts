import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { importFaults } from '../../scripts/packaging/imports.mjs'
import { nativeFaults, systemOf } from '../../scripts/packaging/natives.mjs'
import { addRuntime, RUNTIME_FILES } from '../../scripts/packaging/windows-runtime.mjs'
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

/** The least of a Windows library that imports these others. */
function importing(...names) {
  const bytes = header({ 0: '4d5a', 60: '80', 128: '5045000064860100', 148: 'f0' })
  const [section, table, strings] = [128 + 24 + 240, 512, 768]
  // Its one section is at another place in memory than in the file.
  const address = (offset) => offset + 0x1000
  bytes.writeUInt32LE(address(table), 128 + 24 + 120)
  bytes.writeUInt32LE(address(table), section + 12)
  bytes.writeUInt32LE(table, section + 20)
  for (const [i, name] of names.entries()) {
    bytes.writeUInt32LE(address(strings + 32 * i), table + 20 * i + 12)
    bytes.write(name, strings + 32 * i)
  }
  return bytes
}

test('an import that a clean Windows lacks is a fault until it stands beside the addon', async () => {
  const { file, folder } = await workspace()
  const modules = join(folder, 'files', 'modules')
  file('modules/reader/addon.node', importing('KERNEL32.dll', 'MSVCP140.dll', 'other.dll'))
  file('modules/elsewhere/other.dll', importing())
  for (const name of RUNTIME_FILES) file(`runtime/${name}`, importing('KERNEL32.dll'))
  const lacking = () =>
    nativeFaults(modules, { os: 'win32', cpu: 'x64' }).flatMap((fault) => /imports (\S+),/.exec(fault)?.[1] ?? [])
  expect(lacking()).toEqual(['MSVCP140.dll', 'other.dll'])
  addRuntime(modules, join(folder, 'files', 'runtime'))
  expect(lacking()).toEqual(['other.dll'])
})

test.skipIf(process.platform === 'win32')('a real binary that needs a newer system than is promised is a fault', () => {
  const path = join('better-sqlite3', 'prebuilds', `${process.platform}-${process.arch}.node`)
  const faults = (oldest) => importFaults(join(ROOT, 'node_modules'), [path], { os: process.platform, oldest })
  expect(faults('2.0')).toContainEqual(expect.stringMatching(/needs version \d+\.\d+ of its system/))
  expect(faults('99').filter((fault) => fault.includes('needs version'))).toEqual([])
})

test.skipIf(process.platform === 'win32')('installing goes on when it deletes the Node that runs it', async () => {
  const { file, folder, env } = await workspace()
  const project = join(folder, 'files')
  const own = join(project, 'node_modules', 'node', 'bin', 'node')
  cpSync(join(ROOT, 'scripts', 'steps.mjs'), join(project, 'scripts', 'steps.mjs'))
  cpSync(process.execPath, own)
  const npm = file(
    'npm.cjs',
    `require('node:fs').rmSync('node_modules', { recursive: true, force: true }); console.log(process.argv[2])`,
  )
  const script = file('start.mjs', `import { install } from './scripts/steps.mjs'; install()`)
  const { status, stderr } = await runProgram([own, script], { ...env, npm_execpath: npm })
  expect([status, stderr]).toEqual([0, 'pincite: installing dependencies\nci\nrebuild\n'])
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
