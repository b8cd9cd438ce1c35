import { readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { PinciteError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { modelsFolder } from '../../base/config'

export type GgufFile = { name: string; path: string; bytes: number }

const EXTENSION = /\.gguf$/i

export const ggufFolder = (home: string) => join(modelsFolder(home), 'chat')

/** No name of a model in Ollama ends so, starts at the root, or holds a backslash. */
export const isGgufPath = (choice: string) => EXTENSION.test(choice) || /^\.{0,2}\/|\\/.test(choice)

export const nameOfGguf = (path: string) => basename(path.replaceAll('\\', '/')).replace(EXTENSION, '')

export function ggufAt(path: string): GgufFile {
  const entry = statSync(path, { throwIfNoEntry: false })
  if (!entry?.isFile()) throw new PinciteError('model_missing', notice('model.noSuchFile', { path }))
  return { name: nameOfGguf(path), path, bytes: entry.size }
}

/** The models that were downloaded or imported. */
export function installedGgufs(home: string): GgufFile[] {
  try {
    return readdirSync(ggufFolder(home))
      .filter((name) => EXTENSION.test(name))
      .map((name) => ggufAt(join(ggufFolder(home), name)))
  } catch {
    return []
  }
}
