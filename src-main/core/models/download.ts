import { join } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Caller } from '../services'
import { isModelHub } from './addresses'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER, findBuiltin, MODEL_FILES } from './builtin-files'
import type { Outbound } from './outbound'
import { saveFile } from './save-file'
import { allowingHosts } from './socket-guard'

const HUB = 'https://huggingface.co'
const MAX_REDIRECTS = 5
const FILE_TIMEOUT_MS = 600_000

/** The hub keeps large files on hosts of its own. Each hop goes through the outbound client's check again. */
async function fetchFollowing(outbound: Outbound, address: string, signal: AbortSignal): Promise<Response> {
  let url = new URL(address)
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await outbound.fetch('download', url.href, { signal })
    if (response.ok) return response
    await response.body?.cancel()
    const next = URL.parse(response.headers.get('location') ?? '', url.href)
    if (response.status >= 400 || next?.protocol !== url.protocol) throw new Error(`HTTP ${response.status}`)
    url = next
  }
  throw new Error('too many redirects')
}

export async function download(
  outbound: Outbound,
  address: string,
  signal: AbortSignal,
  onProgress?: (done: number, total: number) => void,
): Promise<Buffer> {
  const response = await fetchFollowing(
    outbound,
    address,
    AbortSignal.any([signal, AbortSignal.timeout(FILE_TIMEOUT_MS)]),
  )
  const total = Number(response.headers.get('content-length'))
  const chunks: Uint8Array[] = []
  let done = 0
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk)
    done += chunk.length
    onProgress?.(done, Math.max(total, done))
  }
  return Buffer.concat(chunks)
}

async function downloadModel(outbound: Outbound, hub: string, model: string, folder: string, { signal, emit }: Caller) {
  for (const file of Object.values(MODEL_FILES)) {
    const report = (done: number, total: number) =>
      file === MODEL_FILES.weights && emit({ type: 'progress', label: model, done, total })
    await saveFile(
      join(folder, model, file),
      await download(outbound, `${hub}/${model}/resolve/main/${file}`, signal, report),
    )
  }
}

/** Fetches whichever built-in model `folder` lacks. One that fails does not stop the other. */
export async function downloadBuiltins(outbound: Outbound, folder: string, caller: Caller, hub = HUB): Promise<void> {
  const failures: string[] = []
  for (const model of [BUILTIN_EMBEDDER, BUILTIN_RERANKER].filter((name) => !findBuiltin([folder], name))) {
    await allowingHosts(isModelHub, () => downloadModel(outbound, hub, model, folder, caller)).catch((error) => {
      caller.signal.throwIfAborted()
      failures.push(`${model} (${toProblem(error.cause ?? error).message})`)
    })
  }
  if (failures.length > 0) {
    throw new PinciteError(
      'download_failed',
      `Could not download ${failures.join(' or ')}. Search works without, less well.`,
    )
  }
}
