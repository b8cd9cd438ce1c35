import { z } from 'zod'

const Choice = z.object({ value: z.string().nullable(), fromEnvironment: z.boolean() })

export const InstalledModel = z.object({
  name: z.string(),
  role: z.enum(['chat', 'embed']),
  bytes: z.number(),
  /** How fast it reads on this machine. Null until it has been timed. */
  tokensPerSecond: z.number().nullable(),
})
export type InstalledModel = z.infer<typeof InstalledModel>

export const Status = z.object({
  home: z.string(),
  library: z.object({ documents: z.int(), pages: z.int(), passages: z.int(), pendingVectors: z.int(), bytes: z.int() }),
  /** `remote`: Ollama is on another machine, by the user's choice, and text is sent there. */
  ollama: z.object({
    host: z.string(),
    reachable: z.boolean(),
    remote: z.boolean(),
    installed: z.array(InstalledModel),
  }),
  models: z.object({ chat: z.string().nullable(), embed: z.string().nullable(), rerank: z.string().nullable() }),
  /** The user's choice of chat model: a name, `none`, or null to let Pincite pick. */
  chatChoice: Choice,
  /** An Ollama model, `builtin` or `none`. */
  embedChoice: Choice,
  memoryBytes: z.number(),
  recommended: z.array(InstalledModel.omit({ tokensPerSecond: true })),
  builtinsMissing: z.boolean(),
  /** How many documents hold text in a language that the embedder cannot read. */
  beyondEmbedder: z.int(),
  /** What is missing, and what to do about it. */
  advice: z.array(z.string()),
})
export type Status = z.infer<typeof Status>

/** The requests that were made to one address for one purpose. */
export const Connection = z.object({
  address: z.string(),
  /** `pull`: Ollama was asked to download a model, which it does itself. */
  purpose: z.enum(['ollama', 'pull', 'download', 'webhook']),
  /** The address is this machine's. */
  local: z.boolean(),
  requests: z.int(),
  firstAt: z.int(),
  lastAt: z.int(),
})
export type Connection = z.infer<typeof Connection>
