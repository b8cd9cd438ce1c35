// Builds this system's installers into dist/, or only the kinds that are named. It needs Node 24: see ../dist.mjs.
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Arch, build, Platform } from 'electron-builder'
import { builtinModels, electronProgram } from '../../test/support/provision/provision.mjs'
import { root, say } from '../steps.mjs'
import { builderConfig } from './builder-config.mjs'
import { stage } from './stage.mjs'
import { nameOf, TARGETS } from './targets.mjs'
import { findRuntime } from './windows-runtime.mjs'

const WITH_STAND_INS = ['Xenova/ms-marco-MiniLM-L-6-v2', 'Xenova/nli-deberta-v3-xsmall']

const output = join(root, 'dist')
const targets = TARGETS.filter(({ os }) => os === process.platform)
const known = [...new Set(targets.flatMap(({ installers }) => installers))]
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known
const models = builtinModels()

function stop(message) {
  say(message)
  process.exit(1)
}

if (wanted.length === 0 || wanted.some((kind) => !known.includes(kind)))
  stop(`this system builds: ${known.join(', ') || 'no installer'}`)
if (!models) stop('the installers carry the built-in models, which could not be downloaded from huggingface.co')
if (process.platform === 'win32' && !findRuntime())
  stop("the installer carries Microsoft's C++ runtime: install Visual Studio's C++ tools, or set VC_RUNTIME_DIR")
for (const model of WITH_STAND_INS.filter((name) => !existsSync(join(root, 'resources', 'models', name, 'onnx'))))
  say(`${model} could not be downloaded, so these installers carry the tests' stand-in for it. Do not release them.`)

for (const target of targets) {
  say(`packing for ${nameOf(target)}`)
  const staged = join(output, 'stage', nameOf(target))
  stage(staged, target, models)
  // On Linux, the Electron that the tests ran on. Elsewhere electron-builder downloads the one for each processor.
  const program = target.os === 'linux' && process.arch === target.cpu ? electronProgram() : null
  const config = builderConfig(staged, output, program ? dirname(program) : undefined)
  const make = (kind, options) =>
    build({
      projectDir: join(staged, 'app'),
      targets: Platform.current().createTarget(kind, Arch[target.cpu]),
      // electron-builder changes what it is given.
      config: builderConfig(staged, output, config.electronDist),
      publish: 'never',
      ...options,
    })
  const unpacked = join(output, 'linux-unpacked')
  if (target.os === 'linux') await make('dir')
  for (const kind of wanted) {
    say(`making the ${kind}`)
    if (kind === 'deb') await (await import('./deb.mjs')).makeDeb(unpacked, output, config.electronVersion)
    else await make(kind, target.os === 'linux' ? { prepackaged: unpacked } : {})
  }
}
