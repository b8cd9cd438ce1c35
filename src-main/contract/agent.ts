import { z } from 'zod'
import { saying } from './notice'

export const AGENT_PORT = 10010
export const SESSION_DAYS = 7

export const Dialect = z.enum(['0.1', '0.3', '1.0'])
export type Dialect = z.infer<typeof Dialect>

const HostName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])$/, saying('request.hostName'))

/** What the window's server and the command line's have in common. */
export const Sharing = z.object({
  port: z.int().min(0).max(65_535).default(AGENT_PORT),
  /** The parts of the user's library that every session may search. */
  collections: z.array(z.string().min(1)).default([]),
  /** Where push notifications may go, besides this machine. */
  webhookHosts: z.array(HostName).default([]),
})

export const AgentSettings = Sharing.extend({ enabled: z.boolean().default(false), token: z.string() })
export type AgentSettings = z.infer<typeof AgentSettings>

export const ServeOptions = Sharing.extend({
  host: z.string().min(1).default('127.0.0.1'),
  /** The address that clients use, where a proxy stands in between. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  /** Null serves without one. If it is not given, the library's own is used. */
  token: z
    .string()
    .regex(/^[!-~]+$/, 'A token is made of ASCII letters, digits and signs, with no spaces')
    .nullish(),
  sessionDays: z.number().positive().max(3650).default(SESSION_DAYS),
})
export type ServeOptions = z.infer<typeof ServeOptions>

export const TaskSummary = z.object({
  id: z.string(),
  session: z.string(),
  dialect: Dialect,
  question: z.string(),
  /** As A2A 0.3 spells it, such as `working` or `completed`. */
  state: z.string(),
  updatedAt: z.int(),
})
export type TaskSummary = z.infer<typeof TaskSummary>
