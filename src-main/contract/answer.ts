import { z } from 'zod'
import { Block, Citation, Mark, Span } from './document'
import { Problem } from './errors'
import { Notice, saying } from './notice'

export const Support = z.enum(['supported', 'partial', 'unsupported', 'unchecked'])
export type Support = z.infer<typeof Support>

/** Why a sentence has its support. */
export const Reason = z.enum([
  // supported
  'quoted',
  'entailed',
  'in_cell',
  'computed',
  // partial
  'doubtful',
  'partly_held',
  'misquoted',
  'scale_left_out',
  'negated',
  'maybe_present',
  // unsupported, or partial where the line is not plainly about the same thing
  'contradicted',
  'other_party',
  'figure_differs',
  'figure_missing',
  'wrong_cell',
  'wrong_direction',
  'present',
  'no_source',
  // unchecked. `absent` is supported where the sentence says only that the documents lack something
  'absent',
  'words_match',
  'other_language',
  'no_claim',
  'not_reached',
])
export type Reason = z.infer<typeof Reason>

export const Sentence = z.object({
  text: z.string(),
  citations: z.array(z.int()),
  support: Support,
  /** Left out for Pincite's own phrases, such as a greeting. */
  reason: Reason.optional(),
  /** Where the sentence and its first source part ways: words of the one, and of the other. */
  differing: z.object({ said: z.array(z.string()), source: z.array(z.string()) }).optional(),
  /** Why the sentence is not fully supported, or how a figure in it was computed. */
  note: Notice.optional(),
  marks: z.array(Mark).optional(),
  cells: z.array(z.string()).optional(),
})
export type Sentence = z.infer<typeof Sentence>

export const Usage = z.object({ promptTokens: z.int(), outputTokens: z.int() })
export type Usage = z.infer<typeof Usage>

/** Why a passage was ranked where it was. The first three are the parts of `fused`. */
export const Ranking = z.object({
  docId: z.string(),
  doc: z.string(),
  lines: z.tuple([z.int(), z.int()]),
  keywords: z.number(),
  /** Null if the passage or the question had no vector. */
  vector: z.number().nullable(),
  /** For being in a document that the question names, or holding its exact words. */
  bonus: z.number(),
  fused: z.number(),
  /** The reranker's log odds, where it could read both. */
  reranker: z.number().nullable(),
  /** The question pointed at this page, clause or statement, which puts it first. */
  pointedAt: z.boolean(),
})
export type Ranking = z.infer<typeof Ranking>

/** What an answer rests on. */
export const Coverage = z.object({
  query: z.string(),
  documentsSearched: z.int(),
  read: z.array(z.object({ docId: z.string(), doc: z.string(), lines: z.int(), totalLines: z.int() })),
  leftOut: z.array(Notice),
  ranking: z.array(Ranking),
})
export type Coverage = z.infer<typeof Coverage>

export const Answer = z.object({
  chat: z.string().optional(),
  status: z.enum(['answered', 'not_found', 'no_documents']),
  answer: z.string(),
  sentences: z.array(Sentence),
  /** Paragraphs, lists and tables over the sentences, which count from 1 here. */
  blocks: z.array(Block),
  citations: z.array(Citation),
  mode: z.enum(['passages', 'whole', 'quote']),
  model: z.string().nullable(),
  usage: Usage,
  /** What the user should know about how the answer was made. */
  notices: z.array(Notice),
  /** For `not_found`: only some passages were searched, or a model read all of the text. */
  absence: z.enum(['passages', 'whole']).optional(),
  /** For `not_found`: the closest text, which is no answer. */
  nearest: z.array(Span),
  coverage: Coverage.nullable(),
})
export type Answer = z.infer<typeof Answer>

/** A text checked against the documents. */
export const Checked = Answer.pick({ chat: true, sentences: true, blocks: true, citations: true, notices: true })
export type Checked = z.infer<typeof Checked>

export const MAX_QUESTION_CHARS = 20_000

export const Question = z
  .string()
  .trim()
  .min(1, saying('request.textEmpty'))
  .max(MAX_QUESTION_CHARS, saying('request.textTooLong'))

export const AskMode = z.enum(['auto', 'passages', 'whole', 'quote'])
export type AskMode = z.infer<typeof AskMode>

export const Message = z.object({ role: z.string(), content: z.string() })
export type Message = z.infer<typeof Message>

/** A question and what came of it. With neither an answer nor an error, it is under way or was interrupted. */
export const Turn = z.object({
  id: z.int(),
  question: z.string(),
  attachments: z.array(z.string()),
  answer: Answer.nullable(),
  error: Problem.nullable(),
  /** For an edit with no whole answer yet: the first of the turns that it is to replace. */
  replaces: z.int().nullable(),
})
export type Turn = z.infer<typeof Turn>

export const ChatSummary = z.object({
  id: z.string(),
  title: z.string(),
  updatedAt: z.int(),
  /** It is a saved check: the answer of its first turn is the checked draft. */
  isCheck: z.literal(true).optional(),
})
export type ChatSummary = z.infer<typeof ChatSummary>

export const Chat = ChatSummary.extend({
  /** The documents that it asks about, or null for the whole library. */
  docIds: z.array(z.string()).nullable(),
  turns: z.array(Turn),
})
export type Chat = z.infer<typeof Chat>
