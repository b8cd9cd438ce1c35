// Installs the dependencies of every target in turn, on any system, and checks their binaries.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { installDependencies } from './dependencies.mjs'
import { nameOf, TARGETS } from './targets.mjs'

const folder = mkdtempSync(join(tmpdir(), 'pincite-natives-'))
for (const target of TARGETS) {
  try {
    installDependencies(folder, target, { isTrial: true })
    console.log(`${nameOf(target)}: complete, with ${target.nativeOnnx ? 'native' : 'WASM'} ONNX Runtime`)
  } catch (error) {
    console.error(`${nameOf(target)}:\n${error.message}`)
    process.exitCode = 1
  }
}
rmSync(folder, { recursive: true, force: true })
