import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../steps.mjs'
import { installDependencies } from './dependencies.mjs'
import { noticesFor } from './notices.mjs'
import { FILE_TYPES } from './targets.mjs'

const OWN_FILES = [
  'out/cli',
  'out/engine',
  'out/main',
  'out/preload',
  'out/renderer',
  'resources/samples',
  'resources/icon.png',
]

/** Lays out `folder`/app, which becomes the app's archive, and beside it the files that the installers need. */
export function stage(folder, target, models) {
  const app = join(folder, 'app')
  installDependencies(app, target)
  for (const path of OWN_FILES) cpSync(join(root, path), join(app, path), { recursive: true })
  cpSync(models, join(app, 'resources', 'models'), { recursive: true, dereference: true })

  const { name, productName, version, description, author, license, type, main } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  )
  const manifest = { name, productName, version, description, author, license, type, main }
  writeFileSync(join(app, 'package.json'), JSON.stringify(manifest, null, 2))
  rmSync(join(app, 'package-lock.json'))

  writeFileSync(join(folder, 'THIRD-PARTY-NOTICES.md'), noticesFor(app))
  const eachExtension = Object.keys(FILE_TYPES).map((extension) => `  !insertmacro \${ACTION} ${extension}`)
  const ownScript = readFileSync(join(root, 'resources/packaging/installer.nsh'), 'utf8')
  writeFileSync(
    join(folder, 'installer.nsh'),
    ['!macro eachExtension ACTION', ...eachExtension, '!macroend', ownScript].join('\n'),
  )
}
