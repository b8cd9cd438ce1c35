import type { Answer, Chat, Sentence } from '../../contract/answer'
import type { Block, Span } from '../../contract/document'
import type { Notice } from '../../contract/notice'
import { type Locale, translate } from '../../contract/translate'
import { caveatsOf, isLabelled, labelOf } from '../../contract/wording'
import { formatNotice } from '../../contract/words'
import { citeSpans, type Styled } from '../references/cite'
import type { Db } from '../store/connection'

/** `flag` says in words that the sentence is not fully supported. `notes` are numbers of footnotes. */
export type NotedSentence = Pick<Sentence, 'text' | 'marks' | 'cells'> & { flag: string; notes: number[] }
type Footnote = { n: number; reference: string; quote: string }
/** `remarks` stand above the text, and `comments`, which a person wrote, below it. */
export type Exchange = {
  question: string
  blocks: Block[]
  sentences: NotedSentence[]
  remarks: string[]
  comments?: string[]
  footnotes: Footnote[]
}
export type Transcript = { title: string; exchanges: Exchange[] }

/** Numbers footnotes through a whole export, and has each one's reference in the chosen style. */
export type Citing = {
  language: Locale
  referenceTo(span: Span): string
  footnoteOn(span: Span): Footnote
  closing: Exchange[]
}

export const paragraphs = (
  texts: readonly string[],
  kind: Block['kind'] = 'paragraph',
): Pick<Exchange, 'blocks' | 'sentences'> => ({
  blocks: texts.map((_, i) => ({ kind, first: i + 1, last: i + 1 })),
  sentences: texts.map((text) => ({ text, flag: '', notes: [] })),
})

export async function citingOf(db: Db, spans: readonly Span[], styled: Styled): Promise<Citing> {
  const { language } = styled
  const { citations, bibliography } = await citeSpans(db, spans, styled)
  const references = new Map(spans.map((span, i) => [span, citations[i]]))
  const referenceTo = (span: Span) => references.get(span) ?? span.doc
  const list = { question: translate(language, 'References'), ...paragraphs(bibliography), remarks: [], footnotes: [] }
  let count = 0
  return {
    language,
    referenceTo,
    footnoteOn: (span) => ({ n: ++count, reference: referenceTo(span), quote: span.quote.replace(/\s+/g, ' ') }),
    closing: bibliography.length > 0 ? [list] : [],
  }
}

/** Each citation of each sentence becomes a footnote. */
export function exchangeOf(
  question: string,
  answer: Answer | null,
  { language, footnoteOn }: Citing,
  failure?: Notice,
): Exchange {
  const footnotes: Footnote[] = []
  const sentences = (answer?.sentences ?? []).map((sentence) => {
    const { text, marks, cells, citations } = sentence
    const own = citations.flatMap((n) => answer?.citations[n - 1] ?? []).map(footnoteOn)
    footnotes.push(...own)
    const flag = isLabelled(sentence) ? ` (${translate(language, labelOf(sentence))})` : ''
    return { text, marks, cells, flag, notes: own.map(({ n }) => n) }
  })
  const isQuotation = answer?.mode === 'quote' && answer.citations.length > 0
  const remarks = [
    ...(isQuotation ? [translate(language, 'Quotation from the documents')] : []),
    ...[...(answer ? caveatsOf(answer) : []), ...(failure ? [failure] : [])].map((said) =>
      formatNotice(language, said),
    ),
  ]
  return { question, blocks: answer?.blocks ?? [], sentences, remarks, footnotes }
}

export async function transcriptOf(db: Db, { title, turns }: Chat, styled: Styled): Promise<Transcript> {
  const standing = turns.filter(({ replaces }) => replaces === null)
  const citing = await citingOf(
    db,
    standing.flatMap(({ answer }) => answer?.citations ?? []),
    styled,
  )
  const exchanges = standing.map(({ question, answer, error }) => exchangeOf(question, answer, citing, error?.message))
  return { title, exchanges: [...exchanges, ...citing.closing] }
}
