// The steps that the npm scripts share. They run on a fresh clone, under Node 20,
// so they import nothing that has to be installed.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, delimiter, dirname, join, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = dirname(dirname(fileURLToPath(import.meta.url)))
export const cli = join(root, 'out', 'cli', 'pincite.js')

const modules = join(root, 'node_modules')
const CONFIGS = ['vite.node.config.ts', 'vite.engine.config.ts', 'electron.vite.config.ts']
const SOURCES = ['src-main', 'src-renderer', 'package-lock.json', ...CONFIGS]

export const say = (message) => console.error(`pincite: ${message}`)

/** Set-up talks on standard error, so that a command's own output stays clean. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options })
  if (error) say(error.message)
  return status ?? 1
}

export function orExit(status) {
  if (status !== 0) process.exit(status)
}

export function programOf(packageName, command) {
  const { bin } = JSON.parse(readFileSync(join(modules, packageName, 'package.json'), 'utf8'))
  return join(modules, packageName, typeof bin === 'string' ? bin : (bin[command] ?? Object.values(bin)[0]))
}

/** The Node 24 that the project depends on, whatever Node started this script. */
export const ownNode = () => programOf('node')

export function node(args, options = {}) {
  const program = ownNode()
  const path = `${dirname(program)}${delimiter}${process.env.PATH}`
  return run(program, args, { ...options, env: { ...process.env, PATH: path, ...options.env } })
}

export const tool = (packageName, args, options) => node([programOf(packageName, packageName), ...args], options)

/** Does `work` unless it was last done for the same `state`. */
function once(name, state, work) {
  const stamp = join(modules, '.cache', 'pincite', name)
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state()) return
  work()
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, state())
}

function isInstalled() {
  const record = join(modules, '.package-lock.json')
  if (!existsSync(record)) return false
  const installed = JSON.parse(readFileSync(record, 'utf8')).packages
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'))
  const isMet = ([path, { version, optional }]) => !path || optional || installed[path]?.version === version
  return Object.entries(packages).every(isMet) && existsSync(ownNode())
}

/** The Node that runs this script, wherever it is now. */
export let runningNode = process.execPath

/**
 * Once the project's own Node is installed, npm starts scripts with it. `npm ci` would then delete the program that is
 * running, which Windows refuses and which elsewhere leaves nothing to go on with.
 */
function moveNodeOutOfTheWay() {
  if (!existsSync(modules) || !runningNode.startsWith(realpathSync(modules) + sep)) return
  const aside = join(root, 'out', 'earlier-node')
  rmSync(aside, { recursive: true, force: true })
  mkdirSync(aside, { recursive: true })
  runningNode = join(aside, basename(process.execPath))
  renameSync(process.execPath, runningNode)
}

/** Runs the npm that started this script. On Windows, `npm` itself is a batch file that needs a shell. */
export function npm(args, options) {
  const [program, ...script] = process.env.npm_execpath ? [runningNode, process.env.npm_execpath] : ['npm']
  orExit(run(program, [...script, ...args, '--no-audit', '--no-fund', '--loglevel=error'], options))
}

export function install() {
  if (isInstalled()) return
  say('installing dependencies')
  moveNodeOutOfTheWay()
  // Every native package ships its binary. Their install scripts would only ask for a compiler, or download CUDA.
  npm(['ci', '--ignore-scripts', '--include=dev'])
  npm(['rebuild', 'node'])
}

function fingerprint(output) {
  const hash = createHash('sha256').update(String(existsSync(join(root, output))))
  for (const source of SOURCES.map((name) => join(root, name))) {
    const files = statSync(source).isDirectory() ? readdirSync(source, { recursive: true }).sort() : ['']
    for (const file of files) hash.update(`${file}${statSync(join(source, file)).mtimeMs}`)
  }
  return hash.digest('hex')
}

function build(name, output, packageName, args) {
  once(
    name,
    () => fingerprint(output),
    () => {
      say(`building the ${name}`)
      orExit(tool(packageName, ['build', '--logLevel', 'error', ...args]))
    },
  )
}

export function buildCore() {
  build('core', 'out/cli/pincite.js', 'vite', ['--config', 'vite.node.config.ts'])
  build('engine', 'out/engine/package.json', 'vite', ['--config', 'vite.engine.config.ts'])
}

export const buildWindow = () => build('window', 'out/renderer/index.html', 'electron-vite', [])

/** After a failure it is tried again the next hour, so that a machine without a connection is not held up at every start. */
export function fetchModels(env = {}) {
  const stamp = join(modules, '.cache', 'pincite', 'built-in-models')
  const outcome = existsSync(stamp) && readFileSync(stamp, 'utf8')
  const hour = new Date().toISOString().slice(0, 13)
  if (outcome === 'fetched' || outcome === hour) return
  say('fetching the built-in models from huggingface.co')
  const status = node([cli, 'models', 'download', '--to', join(root, 'resources', 'models')], { env })
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, status === 0 ? 'fetched' : hour)
}

/** The path of Electron's binary, which its package downloads on first use. Null if that fails. */
export function stockElectron() {
  const script = "process.stdout.write('\\n' + require('electron'))"
  const { status, stdout } = spawnSync(ownNode(), ['-e', script], { cwd: root, encoding: 'utf8' })
  const path = stdout.split('\n').at(-1)
  return status === 0 && existsSync(path) ? path : null
}
