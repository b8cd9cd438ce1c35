import { z } from 'zod'
import { Span } from './document'
import { Notice } from './notice'

/** What a change touches. Those that touch the first are listed first. */
export const Subject = z.enum(['figure', 'date', 'party', 'obligation'])
export type Subject = z.infer<typeof Subject>

export const Change = z.object({
  kind: z.enum(['added', 'removed', 'changed', 'moved']),
  before: Span.nullable(),
  after: Span.nullable(),
  touches: z.array(Subject),
  /** For `changed`: each stretch of words that differs. One side is empty where words were only put in or taken out. */
  words: z.array(z.object({ before: z.string(), after: z.string() })),
  /** For `changed`: it is also in another place. */
  isMoved: z.boolean(),
})
export type Change = z.infer<typeof Change>

/** The same stretch of both versions. Its sides may differ in numbering or spacing without being a change. */
export const Piece = z.object({ before: z.string(), after: z.string(), isChanged: z.boolean() })
export type Piece = z.infer<typeof Piece>

/** Text that stands side by side. `change` is its place among the changes, and null if it is the same in both. */
export const ComparedRow = z.object({
  pieces: z.array(Piece),
  change: z.int().nullable(),
  startsParagraph: z.boolean(),
  isHeading: z.boolean(),
})
export type ComparedRow = z.infer<typeof ComparedRow>

export const Compared = z.object({
  /** False if they share too little to be versions of one document. All of the one is then removed, and the other added. */
  related: z.boolean(),
  changes: z.array(Change),
  notices: z.array(Notice),
})
export type Compared = z.infer<typeof Compared>

export const Versions = z.object({ before: z.string().min(1), after: z.string().min(1) })
