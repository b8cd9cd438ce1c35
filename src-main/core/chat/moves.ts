import { parse as parsePartly } from 'partial-json'
import { z } from 'zod'
import { CALCULATIONS, type Calculation } from '../calculate/operations'
import type { Sheet } from '../calculate/sheet'
import { OPERATIONS, SheetQuery, TESTS } from '../calculate/sheet-query'

// A capable model replies with one move, as JSON that a grammar holds to these schemas. A server may ignore the grammar,
// and a small model is given none, so plain text is taken for an answer.

export type Move =
  /** Markdown, with the lines that the model named as labels such as [L4]. */
  | { kind: 'answer'; draft: string }
  | { kind: 'formula'; formula: string }
  /** `figures` are names from `namesOf`. */
  | { kind: 'calculation'; calculation: Calculation; figures: string[] }
  | { kind: 'query'; query: SheetQuery }
  /** The lines do not answer. `words` are what to search for instead. */
  | { kind: 'missing'; words: string }

export type Layout = 'paragraph' | 'list'

const only = (properties: Record<string, object>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
})
const MOST_FIGURES = 8
/** It stands in the prompt, and is no answer. */
export const EXAMPLE_SENTENCE = 'A sentence.'
const TEXT = { type: 'string' }
const MISSING = only({ missing: TEXT })

/** With the names of `figures`, the model first says what kind of task it is. Left to itself, it does the sums in its head. */
export function answerSchema(
  mostSentences: number,
  figures?: { names: readonly string[]; tasks: readonly Calculation[]; mayExplain: boolean },
): object {
  const sentence = only({ text: TEXT, lines: { type: 'array', items: { type: 'integer' }, minItems: 1, maxItems: 4 } })
  const answer = { type: 'array', items: sentence, minItems: 1, maxItems: mostSentences }
  if (!figures) return { oneOf: [only({ answer }), MISSING] }
  const named = { type: 'array', items: { enum: figures.names }, minItems: 1, maxItems: MOST_FIGURES }
  return {
    oneOf: [
      ...(figures.tasks.length > 0 ? [only({ task: { enum: figures.tasks }, figures: named })] : []),
      only({ task: { const: 'other formula' }, formula: TEXT }),
      ...(figures.mayExplain ? [only({ task: { const: 'explain' }, answer })] : []),
      only({ task: { const: 'not there' }, missing: TEXT }),
    ],
  }
}

export function querySchema({ columns }: Sheet): object {
  const names = columns.map(({ name }) => name)
  const test = only({ column: { enum: names }, test: { enum: TESTS }, value: TEXT })
  const query = only({
    operation: { enum: OPERATIONS },
    column: { enum: [...names, null] },
    where: { type: 'array', items: test, maxItems: 4 },
    groupBy: { enum: [...names, null] },
  })
  return { oneOf: [query, MISSING] }
}

const Sentences = z.array(
  z
    .object({ text: z.string().catch(''), lines: z.array(z.coerce.number().catch(0)).catch([]) })
    .catch({ text: '', lines: [] }),
)
const Calculating = z.object({ task: z.enum(CALCULATIONS), figures: z.array(z.string()) })
const Reply = z.object({ answer: Sentences, formula: z.string(), missing: z.string().catch('') }).partial()

/** Undefined for text that is not meant as JSON. */
function jsonIn(written: string): unknown {
  const text = written.replace(/^\s*(?:`{1,3}[a-z]*\s*)?/, '').replace(/\s*`+\s*$/, '')
  if (!/^(?:\{\s*(?:"|$)|$)/.test(text)) return undefined
  try {
    return parsePartly(text)
  } catch {
    return {}
  }
}

function missingStop(sentence: string): string {
  if (/[.!?。！？؟]["”)]?\s*$/.test(sentence)) return ''
  return /\p{sc=Han}$/u.test(sentence) ? '。' : '.'
}

function draftOf(sentences: z.infer<typeof Sentences>, layout: Layout, isFinished: boolean): string {
  const pieces = sentences
    .filter(({ text }) => text !== EXAMPLE_SENTENCE)
    .map(({ text, lines }, i) => {
      const said = text
        .trimStart()
        .replace(/\s*\n\s*/g, ' ')
        .replace(/^[-*] /, '')
      if (!isFinished && i === sentences.length - 1) return said
      const stop = layout === 'list' ? '' : missingStop(said)
      return said && `${said}${stop}${lines.length > 0 ? ` [${lines.map((n) => `L${n}`).join(', ')}]` : ''}`
    })
  const filled = pieces.filter(Boolean)
  return layout === 'list' ? filled.map((piece) => `- ${piece}`).join('\n') : filled.join(' ')
}

/** What there is of the answer so far. It only grows as more is written. */
export function draftSoFar(written: string, layout: Layout): string {
  const json = jsonIn(written)
  return json === undefined ? written : draftOf(Reply.safeParse(json).data?.answer ?? [], layout, false)
}

export function moveOf(written: string, layout: Layout): Move {
  const json = jsonIn(written)
  if (json === undefined) return { kind: 'answer', draft: written }
  const query = SheetQuery.safeParse(json).data
  const { answer = [], formula, missing } = Reply.safeParse(json).data ?? {}
  if (query) return { kind: 'query', query }
  const calculation = Calculating.safeParse(json).data
  if (calculation) return { kind: 'calculation', calculation: calculation.task, figures: calculation.figures }
  if (formula) return { kind: 'formula', formula }
  if (answer.length === 0 && Object.hasOwn(json as object, 'missing')) return { kind: 'missing', words: missing ?? '' }
  return { kind: 'answer', draft: draftOf(answer, layout, true) }
}
