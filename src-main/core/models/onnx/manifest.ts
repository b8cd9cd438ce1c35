import { z } from 'zod'

export const MANIFEST_FILE = 'pincite-model.json'

const PLAIN_PATH = /^[\w-][\w.-]*(?:\/[\w-][\w.-]*)*$/

/** All that Pincite needs to know to run an ONNX encoder. */
export const Manifest = z.strictObject({
  /** `OWNER/NAME`: its folder, and its repository on the model hub. */
  source: z.string().regex(/^[\w-][\w.-]*\/[\w-][\w.-]*$/),
  revision: z.string().regex(PLAIN_PATH).default('main'),
  role: z.enum(['embed', 'rerank', 'entail']),
  /** The first is downloaded, and the first that is there is run. */
  weights: z.array(z.string().regex(PLAIN_PATH)).min(1).default(['onnx/model_quantized.onnx', 'onnx/model.onnx']),
  pooling: z.enum(['mean', 'first']).default('mean'),
  prefixes: z.strictObject({ query: z.string(), text: z.string() }).default({ query: '', text: '' }),
  windowTokens: z.int().min(16).max(8192).default(512),
  languages: z.enum(['english', 'many']),
  /** A logit is multiplied by `scale`. A reranker's then gets `offset`, so that 0 means as likely as not. */
  calibration: z.strictObject({ scale: z.number().positive(), offset: z.number() }).default({ scale: 1, offset: 0 }),
})
export type Manifest = z.infer<typeof Manifest>

/** An encoder whose files are on this machine. `weights` is the path of those that will run. */
export type InstalledEncoder = { manifest: Manifest; folder: string; weights: string }

export const isEnglishOnly = ({ languages }: Manifest) => languages === 'english'

/** Beside its weights. An entailment model's `config.json` gives the order of its labels. */
export const smallFilesOf = ({ role }: Manifest) => [
  'tokenizer.json',
  'tokenizer_config.json',
  ...(role === 'entail' ? ['config.json'] : []),
]
