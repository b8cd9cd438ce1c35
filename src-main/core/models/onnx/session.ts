import { readFile, stat } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import type * as Ort from 'onnxruntime-web'
import pLimit from 'p-limit'
import { PinciteError, reasonOf } from '../../../contract/errors'
import { type Notice, notice, verbatim } from '../../../contract/notice'
import type { InstalledEncoder } from './manifest'
import { templateOf } from './template'

const ARENA_UP_TO_BYTES = 50e6
const MAX_THREADS = 4

type RuntimeKind = 'native' | 'wasm'
/** On Windows the native runtime reports to the system's event tracing, and cannot be told not to. */
const USUAL_RUNTIME: RuntimeKind = process.platform === 'win32' ? 'wasm' : 'native'

async function loadRuntime(kind: RuntimeKind): Promise<typeof Ort> {
  // The native library reads this as it loads. Without it, it sends telemetry to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = '1'
  const optional = 'onnxruntime-node'
  const native = kind === 'native' ? await import(/* @vite-ignore */ optional).catch(() => null) : null
  return native ?? (await import('onnxruntime-web'))
}

/** An encoder on ONNX Runtime. Texts run one at a time: with quantised weights, a batch would change their scores. */
export type Session = {
  tokenize(text: string): number[]
  /** How many tokens of text fit the window beside the special ones, for one text and for a pair. */
  room: { single: number; pair: number }
  /** The model's first output, for one text or a pair, each as token ids. `width` is its last dimension. */
  run(first: readonly number[], second?: readonly number[]): Promise<{ values: Float32Array; width: number }>
}

type Options = { kind?: RuntimeKind; threads?: number }

async function open(
  { manifest, folder, weights }: InstalledEncoder,
  { kind = USUAL_RUNTIME, threads = Math.min(availableParallelism(), MAX_THREADS) }: Options,
): Promise<Session> {
  const json = async (file: string) => JSON.parse(await readFile(join(folder, file), 'utf8'))
  const ort = await loadRuntime(kind)
  if (ort.env.wasm) ort.env.wasm.numThreads = threads
  const tokenizer = new Tokenizer(await json('tokenizer.json'), await json('tokenizer_config.json'))
  const frame = templateOf(tokenizer)
  // Given a path, the runtime does not hold the weights twice while it loads them.
  const session = await ort.InferenceSession.create(weights, {
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
    // Inside Electron one allocation of 2 GiB ends the process, and the arena of a larger model can grow to that.
    enableCpuMemArena: (await stat(weights)).size < ARENA_UP_TO_BYTES,
  })
  const tensor = (values: number[]) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length])
  // The WASM runtime refuses a second run while one is under way.
  const inTurn = pLimit(1)

  return {
    tokenize(text) {
      const { ids } = tokenizer.encode(text, { add_special_tokens: false })
      if (ids.every(Number.isInteger)) return ids
      throw cannotLoad(folder, verbatim('its vocabulary has no token for what it does not know'))
    },
    room: {
      single: manifest.windowTokens - frame([]).ids.length,
      pair: manifest.windowTokens - frame([], []).ids.length,
    },
    async run(first, second) {
      const { ids, types } = frame(first, second)
      const inputs = Object.entries({ input_ids: ids, attention_mask: ids.map(() => 1), token_type_ids: types })
      const feeds = inputs.flatMap(([name, values]) =>
        session.inputNames.includes(name) ? [[name, tensor(values)]] : [],
      )
      const output = (await inTurn(() => session.run(Object.fromEntries(feeds))))[session.outputNames[0] ?? '']
      return { values: output?.data as Float32Array, width: output?.dims.at(-1) ?? 1 }
    },
  }
}

const cannotLoad = (folder: string, reason: Notice) =>
  new PinciteError('model_failed', notice('model.cannotLoad', { folder, reason }))

export const openSession = (encoder: InstalledEncoder, options: Options = {}) =>
  open(encoder, options).catch((error) => Promise.reject(cannotLoad(encoder.folder, reasonOf(error))))
