import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Caller } from '../services'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER, findBuiltin, MODEL_FILES } from './builtin-files'
import { jsonLinesOf } from './json-lines'
import { cloudRefusal, isCloudName, type OllamaServer } from './ollama-server'
import { saveFile } from './save-file'

/** What Ollama needs of a model's folder. The pooling settings of an embedder are one level down. */
const WEIGHT_FILES = /^(?:[^/]+\.(?:safetensors|json|model)|\d_\w+\/config\.json)$/

/** In spells of the server's patience. Ollama is silent while it checks or converts a large model. */
const STALL_SPELLS = 45

type Update = { status?: string; error?: string; digest?: string; total?: number; completed?: number }

/** Ollama reports a failure as a line of a successful response, so only its word "success" counts. */
async function follow(
  server: OllamaServer,
  path: string,
  request: { model: string; files?: object },
  { signal, emit }: Caller,
): Promise<void> {
  const layers = new Map<string, Update>()
  const sum = (key: 'total' | 'completed') =>
    [...layers.values()].reduce((total, layer) => total + (layer[key] ?? 0), 0)
  const stalled = new AbortController()
  const timer = setTimeout(() => stalled.abort(new Error('it made no progress')), STALL_SPELLS * server.patienceMs)
  let [reason, state] = ['the connection ended', '']
  try {
    const response = await server.request(path, request, AbortSignal.any([signal, stalled.signal]))
    for await (const update of jsonLinesOf(response) as AsyncIterable<Update>) {
      if (update.status === 'success') return
      if (update.error) throw new Error(update.error)
      if (update.digest) layers.set(update.digest, update)
      emit({ type: 'progress', label: request.model, done: sum('completed'), total: sum('total') })
      if (state !== JSON.stringify(update)) timer.refresh()
      state = JSON.stringify(update)
    }
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof PinciteError) throw error
    reason = toProblem(error).message
  } finally {
    clearTimeout(timer)
  }
  throw new PinciteError('download_failed', `Ollama could not install ${request.model} (${reason}).`)
}

export async function pullModel(server: OllamaServer, model: string, caller: Caller): Promise<void> {
  if (isCloudName(model)) throw cloudRefusal(model)
  await follow(server, '/api/pull', { model }, caller)
}

async function upload(server: OllamaServer, path: string, { signal, emit }: Caller): Promise<string> {
  const { size } = await stat(path)
  const hash = createHash('sha256')
  let done = 0
  const report = (chunk: Buffer) => {
    done += chunk.length
    emit({ type: 'progress', label: basename(path), done, total: 2 * size })
    return chunk
  }
  const chunks = () => createReadStream(path, { signal, highWaterMark: 2 ** 23 }).map(report)
  for await (const chunk of chunks()) hash.update(chunk)
  const digest = `sha256:${hash.digest('hex')}`
  await server.request(`/api/blobs/${digest}`, chunks(), signal)
  return digest
}

/** Copies whichever built-in models the folder holds, or is. */
async function copyBuiltins(folder: string, into: string): Promise<string[]> {
  const copied: string[] = []
  for (const model of [BUILTIN_EMBEDDER, BUILTIN_RERANKER]) {
    const name = basename(model)
    const source =
      findBuiltin([folder], model) ??
      findBuiltin([folder], name) ??
      (basename(folder) === name ? findBuiltin([folder], '') : null)
    if (!source) continue
    for (const file of Object.values(MODEL_FILES))
      await saveFile(join(into, model, file), await readFile(join(source, file)))
    copied.push(model)
  }
  return copied
}

async function weightsAt(path: string, isFolder: boolean): Promise<Map<string, string>> {
  const names = isFolder ? (await readdir(path, { recursive: true })).map((name) => name.replaceAll('\\', '/')) : []
  if (names.some((name) => name.endsWith('.safetensors')))
    return new Map(names.filter((name) => WEIGHT_FILES.test(name)).map((name) => [name, join(path, name)]))
  const file = isFolder ? join(path, names.find((name) => /\.gguf$/i.test(name)) ?? '') : path
  const [head] = await createReadStream(file, { end: 3 })
    .toArray()
    .catch(() => [])
  if (String(head) === 'GGUF') return new Map([['model.gguf', file]])
  throw new PinciteError(
    'file_unsupported',
    'This is no model. Choose a GGUF file, a folder of safetensors weights, or a folder with the built-in search models.',
  )
}

/** Adds the models at a path, for machines that cannot reach a model site. Returns their names. */
export async function importModel(
  server: OllamaServer,
  path: string,
  builtinFolder: string,
  caller: Caller,
): Promise<string[]> {
  const entry = await stat(path).catch(() =>
    Promise.reject(new PinciteError('file_missing', 'There is no such file or folder.')),
  )
  const builtins = entry.isDirectory() ? await copyBuiltins(path, builtinFolder) : []
  if (builtins.length > 0) return builtins
  const files: Record<string, string> = {}
  for (const [name, file] of await weightsAt(path, entry.isDirectory()))
    files[name] = await upload(server, file, caller)
  const wanted =
    basename(path)
      .toLowerCase()
      .replace(/\.gguf$/, '')
      .replace(/[^a-z\d._]+/g, '-')
      .replace(/^\W+|\W+$/g, '')
      .slice(0, 70) || 'imported'
  const taken = new Set((await server.localModels()).map(({ name }) => name.split(':')[0]))
  let model = wanted
  for (let n = 2; taken.has(model); n++) model = `${wanted}-${n}`
  await follow(server, '/api/create', { model, files }, caller)
  return [model]
}
