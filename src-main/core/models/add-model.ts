import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { modelsFolder } from '../base/config'
import type { WorkerPool } from '../workers/pool'
import type { LlamaEngine } from './llama/engine'
import { importGguf } from './llama/install'
import { importIntoOllama } from './ollama/install'
import { encodersAt } from './onnx/files'
import { copyEncoder } from './onnx/install'
import type { Servers } from './servers'

type Needs = { config: { home: string }; workers: WorkerPool; servers: Servers; engine: LlamaEngine }

/** Adds the models at a path, for machines that cannot reach a model site. Returns their names. */
export async function addModelsAt(
  needs: Needs,
  path: string,
  wantsBuiltin: boolean,
  caller: Caller,
): Promise<string[]> {
  const entry = statSync(path, { throwIfNoEntry: false })
  if (!entry) throw new PinciteError('file_missing', notice('file.missing'))
  const encoders = entry.isDirectory() ? encodersAt(path) : []
  for (const encoder of encoders) await copyEncoder(needs.workers, encoder, modelsFolder(needs.config.home), caller)
  if (encoders.length > 0) return encoders.map(({ manifest }) => manifest.source)

  const inside = entry.isDirectory() && readdirSync(path).find((name) => /\.gguf$/i.test(name))
  const gguf = entry.isDirectory() ? inside && join(path, inside) : path
  const { ollama } = needs.servers
  if (gguf && (wantsBuiltin || !(await ollama.answers()))) return [await importGguf(needs, gguf, caller)]
  return [await importIntoOllama(ollama, path, entry.isDirectory(), caller)]
}
