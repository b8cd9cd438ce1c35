import type { Chat, Sentence } from '../../contract/answer'
import type { Block } from '../../contract/document'
import type { Notice } from '../../contract/notice'
import { type Locale, translate } from '../../contract/translate'
import { caveatsOf, isLabelled, labelOf, referenceOf } from '../../contract/wording'
import { formatNotice } from '../../contract/words'

/** `flag` says in words that the sentence is not fully supported. `notes` are numbers of footnotes. */
export type NotedSentence = Pick<Sentence, 'text' | 'marks' | 'cells'> & { flag: string; notes: number[] }
type Footnote = { n: number; reference: string; quote: string }
type Exchange = {
  question: string
  blocks: Block[]
  sentences: NotedSentence[]
  remarks: string[]
  footnotes: Footnote[]
}
export type Transcript = { title: string; exchanges: Exchange[] }

/** A chat made ready for export. Each citation of each sentence becomes a footnote, numbered through the whole. */
export function transcriptOf({ title, turns }: Chat, language: Locale): Transcript {
  const say = (said: Notice) => formatNotice(language, said)
  let count = 0
  const exchanges = turns
    .filter(({ replaces }) => replaces === null)
    .map(({ question, answer, error }): Exchange => {
      const footnotes: Footnote[] = []
      const sentences = (answer?.sentences ?? []).map((sentence) => {
        const { text, marks, cells, citations } = sentence
        const own = citations
          .flatMap((n) => answer?.citations[n - 1] ?? [])
          .map((citation) => ({
            n: ++count,
            reference: referenceOf(citation, say),
            quote: citation.quote.replace(/\s+/g, ' '),
          }))
        footnotes.push(...own)
        return {
          text,
          marks,
          cells,
          flag: isLabelled(sentence) ? ` (${translate(language, labelOf(sentence))})` : '',
          notes: own.map(({ n }) => n),
        }
      })
      const isQuotation = answer?.mode === 'quote' && answer.citations.length > 0
      const remarks = [
        ...(isQuotation ? [translate(language, 'Quotation from the documents')] : []),
        ...[...(answer ? caveatsOf(answer) : []), ...(error ? [error.message] : [])].map(say),
      ]
      return { question, blocks: answer?.blocks ?? [], sentences, remarks, footnotes }
    })
  return { title, exchanges }
}
