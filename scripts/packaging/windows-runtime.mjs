// The addons that read PDF and Office files need Microsoft's C++ runtime, which neither Windows nor Electron carries.
import { execFileSync } from 'node:child_process'
import { copyFileSync, existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { compareVersions, needsOf } from './machine-code.mjs'

export const RUNTIME_FILES = ['msvcp140.dll', 'vcruntime140.dll', 'vcruntime140_1.dll']

/** The folder of redistributable files: `VC_RUNTIME_DIR`, or the newest that Visual Studio has. Null if there is none. */
export function findRuntime(env = process.env) {
  if (env.VC_RUNTIME_DIR) return env.VC_RUNTIME_DIR
  const locator = join(env['ProgramFiles(x86)'] ?? '', 'Microsoft Visual Studio', 'Installer', 'vswhere.exe')
  if (!existsSync(locator)) return null
  const pattern = String.raw`VC\Redist\MSVC\14.*\x64\Microsoft.VC*.CRT\vcruntime140.dll`
  const found = execFileSync(locator, ['-products', '*', '-find', pattern], { encoding: 'utf8' }).split(/\r?\n/)
  const newest = found.filter(Boolean).sort(compareVersions).at(-1)
  return newest ? dirname(newest) : null
}

/** Node has Windows look for an addon's libraries beside the addon, and not beside the program. */
export function addRuntime(modules, runtime) {
  for (const path of globSync('**/*.{node,dll}', { cwd: modules }).map((found) => join(modules, found))) {
    if (!needsOf(readFileSync(path), 'win32').imports.some((name) => RUNTIME_FILES.includes(name.toLowerCase())))
      continue
    for (const name of RUNTIME_FILES) copyFileSync(join(runtime, name), join(dirname(path), name))
  }
}
