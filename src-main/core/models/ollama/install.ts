import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { PinciteError, reasonOf } from '../../../contract/errors'
import { notice, verbatim } from '../../../contract/notice'
import type { Caller } from '../../base/calls'
import { jsonLinesOf } from '../../network/json-lines'
import { cloudRefusal, isCloudName, type OllamaServer } from './server'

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
  const timer = setTimeout(
    () => stalled.abort(new PinciteError('download_failed', notice('server.stalled'))),
    STALL_SPELLS * server.patienceMs,
  )
  let reason = notice('server.hungUp')
  let state = ''
  try {
    const response = await server.request(path, request, AbortSignal.any([signal, stalled.signal]))
    for await (const update of jsonLinesOf(response) as AsyncIterable<Update>) {
      if (update.status === 'success') return
      if (update.error) throw new Error(update.error)
      if (update.digest) layers.set(update.digest, update)
      emit({ type: 'progress', label: verbatim(request.model), done: sum('completed'), total: sum('total') })
      if (state !== JSON.stringify(update)) timer.refresh()
      state = JSON.stringify(update)
    }
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof PinciteError && !/^server\.(?:stalled|malformed)$/.test(error.notice.code)) throw error
    reason = reasonOf(error)
  } finally {
    clearTimeout(timer)
  }
  throw new PinciteError('download_failed', notice('ollama.notInstalled', { model: request.model, reason }))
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
    emit({ type: 'progress', label: verbatim(basename(path)), done, total: 2 * size })
    return chunk
  }
  const chunks = () => createReadStream(path, { signal, highWaterMark: 2 ** 23 }).map(report)
  for await (const chunk of chunks()) hash.update(chunk)
  const digest = `sha256:${hash.digest('hex')}`
  await server.request(`/api/blobs/${digest}`, chunks(), signal)
  return digest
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
  throw new PinciteError('file_unsupported', notice('model.unknownFile'))
}

/** Hands Ollama a GGUF file or a folder of weights. Returns the name that it gets. */
export async function importIntoOllama(
  server: OllamaServer,
  path: string,
  isFolder: boolean,
  caller: Caller,
): Promise<string> {
  const files: Record<string, string> = {}
  for (const [name, file] of await weightsAt(path, isFolder)) files[name] = await upload(server, file, caller)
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
  return model
}
