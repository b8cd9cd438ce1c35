import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { copyFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { PinciteError, reasonOf } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import type { Caller } from '../../base/calls'
import { requireSpace } from '../../base/disk-space'
import { moveFile } from '../../base/move-file'
import { downloadFromHub, type HubAccess } from '../hub'
import type { Downloadable } from './catalogue'
import type { LlamaEngine } from './engine'
import { ggufAt, ggufFolder, nameOfGguf } from './files'

type Needs = { config: { home: string }; engine: LlamaEngine }

const stagedPath = (home: string, name: string) => join(ggufFolder(home), '.downloads', `${name}.gguf`)

/** A model counts as installed only once it has been loaded, so a bad one never takes a good one's place. */
async function putInPlace({ config, engine }: Needs, name: string, { signal, emit }: Caller): Promise<void> {
  const path = stagedPath(config.home, name)
  emit({ type: 'progress', label: notice('step.tryingModel', { name }), done: 0, total: 1 })
  try {
    await engine.run('load', { path }, { signal })
  } catch (error) {
    // A download that is sound is kept for when there is an engine or the memory for it.
    if (/^model\.(?:notGguf|cut|notChat|notLoaded)$/.test(reasonOf(error).code)) rmSync(path, { force: true })
    throw error
  }
  // Windows does not move a file that is open.
  await engine.unload()
  moveFile(path, join(ggufFolder(config.home), `${name}.gguf`))
}

export async function downloadGguf(needs: Needs & HubAccess, model: Downloadable, caller: Caller): Promise<string> {
  const { home } = needs.config
  const name = nameOfGguf(model.file)
  if (existsSync(join(ggufFolder(home), model.file))) return name
  if (!existsSync(stagedPath(home, name)))
    await downloadFromHub(needs, { ...model, mostBytes: model.bytes }, stagedPath(home, name), caller)
  await putInPlace(needs, name, caller)
  return name
}

export async function importGguf(needs: Needs, path: string, caller: Caller): Promise<string> {
  const { name, bytes } = ggufAt(path)
  const staged = stagedPath(needs.config.home, name)
  await needs.engine.run('describe', { path }, caller)
  mkdirSync(dirname(staged), { recursive: true, mode: 0o700 })
  try {
    requireSpace(dirname(staged), bytes)
  } catch (error) {
    throw new PinciteError('download_failed', notice('model.notAdded', { name, reason: reasonOf(error) }))
  }
  caller.emit({ type: 'progress', label: notice('step.copying'), done: 0, total: 1 })
  try {
    await copyFile(path, staged)
    await putInPlace(needs, name, caller)
  } finally {
    rmSync(staged, { force: true })
  }
  return name
}
