// Gets the real programs and models that the tests run against. Each comes by its usual download or, where that
// cannot be reached, from conda-forge or huggingface.co. Once they are in the cache, this needs no network.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { root, run, say, stockElectron } from '../../../scripts/steps.mjs'
import { cache, record } from './cache.mjs'

const WINDOW_PACKAGES = ['xvfb', 'xauth', 'libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'fonts-noto-cjk']
/** The publishers' weights, from which a model is exported where its ONNX repository cannot be reached. */
const PUBLISHED = {
  'Xenova/ms-marco-MiniLM-L-6-v2': 'cross-encoder/ms-marco-MiniLM-L6-v2',
  'Xenova/nli-deberta-v3-xsmall': 'cross-encoder/nli-deberta-v3-xsmall',
}
const MODELS = ['Xenova/all-MiniLM-L6-v2', ...Object.keys(PUBLISHED)]
const WEIGHTS = 'onnx/model_quantized.onnx'

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, process.platform === 'win32' ? `${name}.exe` : name))
    .find(existsSync)
const existing = (path) => (existsSync(path) ? path : null)
const script = (name, ...args) => run('bash', [join(root, 'test/support/provision', name), ...args]) === 0

function fromCondaForge(name, spec) {
  const program = join(cache, name, 'bin', name)
  if (!existsSync(program) && onPath('micromamba')) {
    say(`installing ${name} from conda-forge`)
    run('micromamba', ['create', '-y', '-q', '-p', join(cache, name), '-c', 'conda-forge', spec])
  }
  return existing(program)
}

export function hasScreen() {
  if (process.platform !== 'linux') return true
  const lacksPackages = onPath('dpkg') && spawnSync('dpkg', ['-s', ...WINDOW_PACKAGES]).status !== 0
  if (lacksPackages && process.getuid() === 0) {
    say('installing Xvfb and the libraries that Electron needs')
    run('apt-get', ['update', '-qq'])
    run('apt-get', ['install', '-y', '-qq', ...WINDOW_PACKAGES], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    })
  }
  return Boolean(process.env.DISPLAY || onPath('Xvfb'))
}

export function electronProgram() {
  const standIn = join(cache, 'electron', 'electron')
  const found = existing(standIn) ?? stockElectron()
  return found ?? (onPath('micromamba') && script('electron-runtime.sh', join(cache, 'electron')) ? standIn : null)
}

function ollama() {
  const program = onPath('ollama') ?? fromCondaForge('ollama', 'ollama=*=cpu*')
  const models = join(cache, 'ollama-models')
  const hasModel = existsSync(join(models, 'ready'))
  return program && (hasModel || script('ollama-model.sh', program, models)) ? { program, models } : null
}

/** The weights of Ollama's model, as a file for the other engines. */
export function smallGguf() {
  const file = join(cache, 'smollm2-135m.gguf')
  const models = existsSync(file) ? null : ollama()?.models
  if (models) {
    const manifest = readFileSync(join(models, 'manifests/registry.ollama.ai/library/smollm2/135m'), 'utf8')
    const { digest } = JSON.parse(manifest).layers.find(({ mediaType }) => mediaType.endsWith('.model'))
    cpSync(join(models, 'blobs', digest.replace(':', '-')), file)
  }
  return existing(file)
}

export function builtinModels() {
  const folder = join(cache, 'models')
  const toExport = []
  for (const model of MODELS.filter((name) => !existsSync(join(folder, name, WEIGHTS)))) {
    const downloaded = join(root, 'resources', 'models', model)
    if (existsSync(join(downloaded, WEIGHTS))) cpSync(downloaded, join(folder, model), { recursive: true })
    else if (PUBLISHED[model]) toExport.push(PUBLISHED[model], join(folder, model))
  }
  if (toExport.length > 0 && onPath('micromamba')) script('pair-model.sh', ...toExport)
  return MODELS.every((name) => existsSync(join(folder, name, WEIGHTS))) ? folder : null
}

function ruff() {
  const program = join(cache, 'ruff', 'bin', 'ruff')
  if (!onPath('ruff') && !existsSync(program) && onPath('python3')) {
    run('python3', ['-m', 'pip', 'install', '-q', '--target', join(cache, 'ruff'), 'ruff'])
  }
  return onPath('ruff') ?? existing(program)
}

export function provision() {
  mkdirSync(cache, { recursive: true })
  const programs = {
    electron: hasScreen() ? electronProgram() : null,
    ollama: ollama(),
    gguf: smallGguf(),
    llamaServer: onPath('llama-server') ?? fromCondaForge('llama-server', 'llama.cpp=*=cpu*'),
    models: builtinModels(),
    ruff: ruff(),
  }
  writeFileSync(record, JSON.stringify(programs))
  const reasons = {
    electron: `the window tests: they need Electron's binary, and a display or Xvfb (Debian: ${WINDOW_PACKAGES.join(' ')})`,
    ollama: 'the real Ollama suite: it needs ollama or micromamba on the PATH, and the model smollm2:135m',
    gguf: 'the built-in engine suite: it takes its model from the real Ollama suite',
    llamaServer: 'the real llama-server suite: it needs llama-server or micromamba on the PATH',
    models: 'the built-in model suite: the models could not be downloaded from huggingface.co',
    ruff: 'the Python lint: it needs ruff, or Python with pip',
  }
  return { programs, missing: Object.keys(programs).flatMap((name) => (programs[name] ? [] : reasons[name])) }
}
