import { existsSync } from 'node:fs'
import { join } from 'node:path'

export const BUILTIN_EMBEDDER = 'Xenova/all-MiniLM-L6-v2'
export const BUILTIN_RERANKER = 'Xenova/ms-marco-MiniLM-L-6-v2'

export const MODEL_FILES = {
  tokenizer: 'tokenizer.json',
  tokenizerConfig: 'tokenizer_config.json',
  weights: 'onnx/model_quantized.onnx',
} as const

/** The first place that holds all of a built-in model's files. */
export function findBuiltin(folders: readonly string[], model: string): string | null {
  const isComplete = (folder: string) => Object.values(MODEL_FILES).every((file) => existsSync(join(folder, file)))
  return folders.map((folder) => join(folder, model)).find(isComplete) ?? null
}
