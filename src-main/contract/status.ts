import { z } from 'zod'
import { Notice } from './notice'

const Choice = z.object({ value: z.string().nullable(), fromEnvironment: z.boolean() })

/** What runs a model: Pincite itself, or a server of one of two kinds. */
export const Engine = z.enum(['builtin', 'ollama', 'openai'])
export type Engine = z.infer<typeof Engine>

/** The build of ONNX Runtime that runs the models for search and checking. `wasm` is several times slower. */
export const Runtime = z.enum(['native', 'wasm'])
export type Runtime = z.infer<typeof Runtime>

export const ServerEngine = Engine.exclude(['builtin'])

export const InstalledModel = z.object({
  name: z.string(),
  engine: Engine,
  role: z.enum(['chat', 'embed']),
  bytes: z.number().nullable(),
  /** How fast it reads. Null until it has been timed. */
  tokensPerSecond: z.number().nullable(),
})
export type InstalledModel = z.infer<typeof InstalledModel>

const Recommendation = InstalledModel.pick({ name: true, engine: true, role: true }).extend({ bytes: z.number() })
export type Recommendation = z.infer<typeof Recommendation>

/** `remote`: it is on another machine, by the user's choice, and text is sent there. */
const ServerStatus = z.object({
  engine: ServerEngine,
  address: z.string(),
  reachable: z.boolean(),
  remote: z.boolean(),
})
export type ServerStatus = z.infer<typeof ServerStatus>

export const Status = z.object({
  home: z.string(),
  library: z.object({
    documents: z.int(),
    pages: z.int(),
    passages: z.int(),
    pendingVectors: z.int(),
    /** How many documents an earlier version indexed, and are still to be refreshed. */
    stale: z.int(),
    bytes: z.int(),
  }),
  servers: z.array(ServerStatus),
  installed: z.array(InstalledModel),
  models: z.object({ chat: z.string().nullable(), embed: z.string().nullable(), rerank: z.string().nullable() }),
  /** What the chat model in use states of itself. */
  writer: InstalledModel.pick({ engine: true, tokensPerSecond: true })
    .extend({ parameters: z.number().nullable(), contextTokens: z.number(), languages: z.array(z.string()).nullable() })
    .nullable(),
  /** The models that read other languages, and the size of what the multilingual pack would add to them. */
  multilingual: z.object({ embed: z.string().nullable(), rerank: z.string().nullable(), missingBytes: z.number() }),
  /** The user's choice of chat model: a name, a path, `none`, or null to let Pincite pick. */
  chatChoice: Choice,
  /** A name, `builtin` or `none`. */
  embedChoice: Choice,
  memoryBytes: z.number(),
  machine: z.object({ isTimed: z.boolean(), gpu: z.string().nullable() }),
  recommended: z.array(Recommendation),
  runtime: Runtime,
  builtinsMissing: z.boolean(),
  /** How many documents hold text in a language that the embedder cannot read. */
  beyondEmbedder: z.int(),
  /** What is missing, and what to do about it. */
  advice: z.array(Notice),
})
export type Status = z.infer<typeof Status>

/** The requests that were made to one address for one purpose. */
export const Connection = z.object({
  address: z.string(),
  /** `pull`: a server was asked to download a model, which it does itself. */
  purpose: z.enum(['ollama', 'pull', 'server', 'download', 'webhook']),
  /** The address is this machine's. */
  local: z.boolean(),
  requests: z.int(),
  firstAt: z.int(),
  lastAt: z.int(),
})
export type Connection = z.infer<typeof Connection>
