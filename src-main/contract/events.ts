import { z } from 'zod'
import { TaskSummary } from './agent'
import { Checked, Sentence } from './answer'
import { Citation, Span } from './document'
import { Problem } from './errors'
import { Added, FileFailure, Parsed } from './library'
import { Notice } from './notice'
import { GridRow, TableRow } from './table'

const Step = z.enum(['attach', 'search', 'answer', 'check'])

/** Sent to the caller while its call runs. */
export const CallEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('queued'), paths: z.array(z.string()) }),
  z.object({ type: z.literal('reading'), path: z.string(), pagesDone: z.int(), pageCount: z.int().nullable() }),
  z.object({ type: z.literal('imported'), result: z.union([Added, FileFailure]) }),
  z.object({ type: z.literal('gone'), path: z.string() }),
  z.object({ type: z.literal('parsed'), result: z.union([Parsed, FileFailure]) }),
  z.object({ type: z.literal('progress'), label: Notice, done: z.number(), total: z.number() }),
  z.object({ type: z.literal('step'), step: Step, label: Notice }),
  z.object({ type: z.literal('evidence'), spans: z.array(Span) }),
  z.object({ type: z.literal('text'), text: z.string() }),
  /** A text that is about to be checked, and then each sentence's verdict with the citations that it adds. */
  z.object({ type: z.literal('draft'), draft: Checked }),
  z.object({ type: z.literal('verdict'), n: z.int(), sentence: Sentence, citations: z.array(Citation) }),
  z.object({ type: z.literal('row'), row: TableRow }),
  /** A cell has been filled. */
  z.object({ type: z.literal('cell'), row: GridRow }),
  z.object({ type: z.literal('serving'), url: z.string(), token: z.string().nullable() }),
  z.object({ type: z.literal('task'), task: TaskSummary }),
])
export type CallEvent = z.infer<typeof CallEvent>

/** Sent to whoever listens, whichever call caused it. */
export const CoreEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('library-changed') }),
  z.object({ type: z.literal('models-changed') }),
  /** Indexing in the background has failed, or with no error has started again. */
  z.object({ type: z.literal('indexing'), error: Problem.nullable() }),
])
export type CoreEvent = z.infer<typeof CoreEvent>
