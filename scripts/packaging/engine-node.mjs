import { chmodSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { npm } from '../steps.mjs'
import { TARGETS } from './targets.mjs'

/** Puts the target's build of Node in `modules`, for the built-in engine. The `node` package installs only this machine's. */
export function addNode(modules, target) {
  const folder = mkdtempSync(join(tmpdir(), 'pincite-node-'))
  writeFileSync(join(folder, 'package.json'), '{}')
  // --force takes packages that are for another system. The one for Windows lacks Node's licence.
  const packages = [`node@npm:${target.node}`, `licensed@npm:${TARGETS.find(({ os }) => os === 'linux').node}`]
  npm(['install', '--force', '--ignore-scripts', '--no-bin-links', '--prefer-offline', ...packages], { cwd: folder })
  const program = target.os === 'win32' ? 'bin/node.exe' : 'bin/node'
  const sources = { 'package.json': 'node', [program]: 'node', LICENSE: 'licensed' }
  for (const [name, source] of Object.entries(sources))
    cpSync(join(folder, 'node_modules', source, name), join(modules, 'node', name))
  chmodSync(join(modules, 'node', program), 0o755)
  rmSync(folder, { recursive: true, force: true })
}
