import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

export type OcrFolders = { bundled: string; added: string }
/** How downloads reach the outside. */
export type Proxies = { httpProxy?: string; httpsProxy?: string; noProxy?: string }

/** Everything that the core takes from its environment. */
export type Config = {
  home: string
  ollamaHost: string | undefined
  openaiUrl: string | undefined
  openaiKey: string | undefined
  chatModel: string | undefined
  embedModel: string | undefined
  usesGpu: boolean
  /** Searched in order for the built-in models. */
  modelFolders: string[]
  hubMirror: string | undefined
  proxies: Proxies
  workerScript: string
  engineScript: string
  /** The Node that runs `engineScript`. */
  engineProgram: string
  /** How long each may be silent before it is suspected of hanging. */
  patienceMs: { worker: number; model: number; download: number }
  /** How long a model that is not used stays loaded. An encoder is soon loaded again, as the next question is typed. */
  idleMs: { engine: number; encoder: number }
  ocrFolders: OcrFolders
}

export function packageRoot(): string {
  let folder = import.meta.dirname
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder)
  return folder
}

export const manifest = (): { version: string; description: string } =>
  JSON.parse(readFileSync(join(packageRoot(), 'package.json'), 'utf8'))

export function homeFolder(env: NodeJS.ProcessEnv): string {
  if (env.PINCITE_HOME) return resolve(env.PINCITE_HOME)
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Pincite')
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Pincite')
  return join(env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'pincite')
}

export const modelsFolder = (home: string) => join(home, 'models')

export function configFrom(env: NodeJS.ProcessEnv): Config {
  const home = homeFolder(env)
  const root = packageRoot()
  const unpacked = root.replace(/\.asar$/, '.asar.unpacked')
  const node = process.platform === 'win32' ? 'node.exe' : 'node'
  const chosen = env.PINCITE_MODEL_DIR ? [resolve(env.PINCITE_MODEL_DIR)] : []
  return {
    home,
    ollamaHost: env.OLLAMA_HOST,
    openaiUrl: env.PINCITE_OPENAI_URL?.trim() || undefined,
    openaiKey: env.PINCITE_OPENAI_KEY?.trim() || undefined,
    chatModel: env.PINCITE_CHAT_MODEL?.trim() || undefined,
    embedModel: env.PINCITE_EMBED_MODEL?.trim() || undefined,
    usesGpu: env.PINCITE_GPU !== 'off',
    modelFolders: [...chosen, modelsFolder(home), join(unpacked, 'resources', 'models')],
    hubMirror: env.HF_ENDPOINT?.trim() || undefined,
    proxies: {
      httpProxy: env.http_proxy || env.HTTP_PROXY,
      httpsProxy: env.https_proxy || env.HTTPS_PROXY,
      noProxy: env.no_proxy || env.NO_PROXY,
    },
    workerScript: join(root, 'out', 'cli', 'worker-process.js'),
    engineScript: join(unpacked, 'out', 'engine', 'lib', 'dist', 'engine-process.js'),
    // Electron's allocator ends a process that asks for over a gigabyte of aligned memory, as a model's weights do.
    engineProgram: process.versions.electron ? join(unpacked, 'node_modules', 'node', 'bin', node) : process.execPath,
    patienceMs: { worker: 300_000, model: 20_000, download: 30_000 },
    idleMs: { engine: 600_000, encoder: 180_000 },
    ocrFolders: { bundled: join(root, 'out', 'cli', 'ocr'), added: join(home, 'ocr') },
  }
}
