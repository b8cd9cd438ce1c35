import { readFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import type * as Ort from 'onnxruntime-web'
import { PinciteError, toProblem } from '../../contract/errors'
import { MODEL_FILES } from './builtin-files'

export const WINDOW_TOKENS = 512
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

/** A BERT model on ONNX Runtime. Texts run one at a time: with quantised weights, a batch would change their scores. */
export type Bert = {
  tokenize(text: string): number[]
  /** The model's first output, for one text or a pair, each as token ids. */
  run(first: readonly number[], second?: readonly number[]): Promise<Float32Array>
}

type Options = { kind?: RuntimeKind; threads?: number }

async function open(
  folder: string,
  { kind = USUAL_RUNTIME, threads = Math.min(availableParallelism(), MAX_THREADS) }: Options,
): Promise<Bert> {
  const json = async (file: string) => JSON.parse(await readFile(join(folder, file), 'utf8'))
  const ort = await loadRuntime(kind)
  if (ort.env.wasm) ort.env.wasm.numThreads = threads
  const tokenizer = new Tokenizer(await json(MODEL_FILES.tokenizer), await json(MODEL_FILES.tokenizerConfig))
  const session = await ort.InferenceSession.create(await readFile(join(folder, MODEL_FILES.weights)), {
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
  })
  const [start = 0, end = 0] = ['[CLS]', '[SEP]'].map((token) => tokenizer.token_to_id(token))
  const tensor = (values: number[]) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length])
  // The WASM runtime refuses a second run while one is under way.
  let queue: Promise<unknown> = Promise.resolve()

  return {
    tokenize: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    async run(first, second) {
      const ids = [start, ...first, end, ...(second ? [...second, end] : [])]
      const running = queue.then(() =>
        session.run({
          input_ids: tensor(ids),
          attention_mask: tensor(ids.map(() => 1)),
          token_type_ids: tensor(ids.map((_, i) => Number(i > first.length + 1))),
        }),
      )
      queue = running.catch(() => {})
      return Object.values(await running)[0]?.data as Float32Array
    },
  }
}

export const openBert = (folder: string, options: Options = {}) =>
  open(folder, options).catch((error) => {
    const reason = toProblem(error).message
    throw new PinciteError(
      'model_failed',
      `The model in ${folder} cannot be loaded (${reason}). Delete it and run: pincite models download`,
    )
  })
