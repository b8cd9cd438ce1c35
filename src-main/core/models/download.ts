import { mkdir, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import type { Caller } from '../services'
import { isModelHub } from './addresses'
import { BUILTIN_EMBEDDER, BUILTIN_RERANKER, findBuiltin, MODEL_FILES } from './builtin-files'
import type { Outbound } from './outbound'
import { allowingHosts } from './socket-guard'

const HUB = 'https://huggingface.co'
const MAX_REDIRECTS = 5
const FILE_TIMEOUT_MS = 600_000

/** The hub keeps large files on hosts of its own. Each hop goes through the outbound client's check again. */
async function fetchFollowing(outbound: Outbound, address: string, signal: AbortSignal): Promise<Response> {
  let url = new URL(address)
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await outbound.fetch(url.href, { signal })
    if (response.ok) return response
    await response.body?.cancel()
    const next = URL.parse(response.headers.get('location') ?? '', url.href)
    if (response.status >= 400 || next?.protocol !== url.protocol) throw new Error(`HTTP ${response.status}`)
    url = next
  }
  throw new Error('too many redirects')
}

async function downloadModel(outbound: Outbound, hub: string, model: string, folder: string, caller: Caller) {
  for (const file of Object.values(MODEL_FILES)) {
    const signal = AbortSignal.any([caller.signal, AbortSignal.timeout(FILE_TIMEOUT_MS)])
    const response = await fetchFollowing(outbound, `${hub}/${model}/resolve/main/${file}`, signal)
    const total = Number(response.headers.get('content-length'))
    const chunks: Uint8Array[] = []
    let done = 0
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk)
      done += chunk.length
      if (file === MODEL_FILES.weights)
        caller.emit({ type: 'progress', label: model, done, total: Math.max(total, done) })
    }
    const target = join(folder, model, file)
    await mkdir(dirname(target), { recursive: true })
    await writeFile(`${target}.part`, chunks)
    await rename(`${target}.part`, target)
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
