import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { npm, root } from '../steps.mjs'

/** Puts the target's build of Node in `modules`, for the built-in engine. The `node` package installs only this machine's. */
export function addNode(modules, target) {
  const { version } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages['node_modules/node']
  const folder = mkdtempSync(join(tmpdir(), 'pincite-node-'))
  writeFileSync(join(folder, 'package.json'), '{}')
  // --force takes a package that is for another system.
  npm(['install', '--force', '--ignore-scripts', '--prefer-offline', `${target.node}@${version}`], { cwd: folder })
  for (const name of ['package.json', 'LICENSE', target.os === 'win32' ? 'bin/node.exe' : 'bin/node'])
    cpSync(join(folder, 'node_modules', target.node, name), join(modules, 'node', name))
  rmSync(folder, { recursive: true, force: true })
}
