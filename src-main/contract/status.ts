import { z } from 'zod'

export const Status = z.object({
  home: z.string(),
  library: z.object({ documents: z.int(), pages: z.int(), passages: z.int(), pendingVectors: z.int(), bytes: z.int() }),
  ollama: z.object({ host: z.string(), reachable: z.boolean(), chatModels: z.array(z.string()) }),
  models: z.object({ chat: z.string().nullable(), embed: z.string().nullable(), rerank: z.string().nullable() }),
  /** The user's choice of chat model: a name, `none`, or null to let Pincite pick. */
  chatChoice: z.object({ value: z.string().nullable(), fromEnvironment: z.boolean() }),
  builtinsMissing: z.boolean(),
  /** What is missing, and what to do about it. */
  advice: z.array(z.string()),
})
export type Status = z.infer<typeof Status>
