import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { OcrFolders } from './formats/ocr/languages'

/** Everything that the core takes from its environment. */
export type Config = {
  home: string
  ollamaHost: string | undefined
  chatModel: string | undefined
  embedModel: string | undefined
  /** Searched in order for the built-in models. */
  modelFolders: string[]
  workerScript: string
  /** How long each may be silent before it is suspected of hanging. */
  patienceMs: { worker: number; ollama: number }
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

export function configFrom(env: NodeJS.ProcessEnv): Config {
  const home = homeFolder(env)
  const root = packageRoot()
  const chosen = env.PINCITE_MODEL_DIR ? [resolve(env.PINCITE_MODEL_DIR)] : []
  return {
    home,
    ollamaHost: env.OLLAMA_HOST,
    chatModel: env.PINCITE_CHAT_MODEL?.trim() || undefined,
    embedModel: env.PINCITE_EMBED_MODEL?.trim() || undefined,
    modelFolders: [...chosen, join(home, 'models'), join(root, 'resources', 'models')],
    workerScript: join(root, 'out', 'cli', 'worker-process.js'),
    patienceMs: { worker: 300_000, ollama: 20_000 },
    ocrFolders: { bundled: join(root, 'out', 'cli', 'ocr'), added: join(home, 'ocr') },
  }
}
