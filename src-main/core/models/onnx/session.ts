import { readFile, stat } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import pLimit from 'p-limit'
import { PinciteError, reasonOf } from '../../../contract/errors'
import { type Notice, notice, verbatim } from '../../../contract/notice'
import type { Runtime } from '../../../contract/status'
import type { InstalledEncoder } from './manifest'
import { loadRuntime, usualRuntime } from './runtime'
import { templateOf } from './template'

const ARENA_UP_TO_BYTES = 50e6
const MAX_THREADS = 4

/** An encoder on ONNX Runtime. Texts run one at a time: with quantised weights, a batch would change their scores. */
export type Session = {
  tokenize(text: string): number[]
  /** How many tokens of text fit the window beside the special ones, for one text and for a pair. */
  room: { single: number; pair: number }
  /** The model's first output, for one text or a pair, each as token ids. `width` is its last dimension. */
  run(first: readonly number[], second?: readonly number[]): Promise<{ values: Float32Array; width: number }>
  /** Frees the weights, after the runs that are under way. A later run loads them again. */
  unload(): Promise<void>
}

type Options = { kind?: Runtime; threads?: number }

async function open(
  { manifest, folder, weights }: InstalledEncoder,
  { kind, threads = Math.min(availableParallelism(), MAX_THREADS) }: Options,
): Promise<Session> {
  const json = async (file: string) => JSON.parse(await readFile(join(folder, file), 'utf8'))
  const ort = await loadRuntime(kind ?? (await usualRuntime()))
  if (ort.env.wasm) ort.env.wasm.numThreads = threads
  const tokenizer = new Tokenizer(await json('tokenizer.json'), await json('tokenizer_config.json'))
  const frame = templateOf(tokenizer)
  const options = {
    intraOpNumThreads: threads,
    logSeverityLevel: 3 as const,
    // Inside Electron one allocation of 2 GiB ends the process, and the arena of a larger model can grow to that.
    enableCpuMemArena: (await stat(weights)).size < ARENA_UP_TO_BYTES,
  }
  // Given a path, the runtime does not hold the weights twice while it loads them.
  const load = () => ort.InferenceSession.create(weights, options)
  let loaded: Awaited<ReturnType<typeof load>> | null = await load()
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
    run: (first, second) =>
      inTurn(async () => {
        loaded ??= await load()
        const { inputNames, outputNames } = loaded
        const { ids, types } = frame(first, second)
        const inputs = Object.entries({ input_ids: ids, attention_mask: ids.map(() => 1), token_type_ids: types })
        const feeds = inputs.flatMap(([name, values]) => (inputNames.includes(name) ? [[name, tensor(values)]] : []))
        const output = (await loaded.run(Object.fromEntries(feeds)))[outputNames[0] ?? '']
        return { values: output?.data as Float32Array, width: output?.dims.at(-1) ?? 1 }
      }),
    unload: () =>
      inTurn(async () => {
        await loaded?.release()
        loaded = null
      }),
  }
}

const cannotLoad = (folder: string, reason: Notice) =>
  new PinciteError('model_failed', notice('model.cannotLoad', { folder, reason }))

export const openSession = (encoder: InstalledEncoder, options: Options = {}) =>
  open(encoder, options).catch((error) => Promise.reject(cannotLoad(encoder.folder, reasonOf(error))))
