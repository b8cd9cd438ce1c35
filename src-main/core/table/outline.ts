import type { Answer } from '../../contract/answer'
import type { Span } from '../../contract/document'
import { type Notice, notice } from '../../contract/notice'
import type { CellSummary, Column } from '../../contract/table'
import { caveatsOf, isSetUpAdvice, needsAttention } from '../../contract/wording'
import { joinText } from '../text/language/scripts'

const CLAUSE_CHARS = 240

/** These say how an answer was made, and cast no doubt on it. */
const isRemark = (said: Notice) =>
  isSetUpAdvice(said) || said.code === 'answer.sentTo' || said.code === 'answer.sourceQuoted'

export const openingOf = (sources: readonly Pick<Span, 'quote'>[]) =>
  [...joinText(sources.map(({ quote }) => quote)).replace(/\s+/g, ' ')].slice(0, CLAUSE_CHARS).join('')

/** A chat model's sentences, without the source lines that were put beside them. */
export const writtenIn = ({ mode, sentences }: Answer) =>
  mode === 'quote' ? [] : sentences.filter(({ reason }, i) => i === 0 || reason !== 'quoted')

/** All that can be said of an answer without reading a value out of it. That is all there is to a cell of text. */
export function outlineOf(answer: Answer, { type }: Column): CellSummary {
  const caveat = caveatsOf(answer).find((said) => !isRemark(said))
  if (answer.status !== 'answered')
    return { state: answer.absence === 'whole' ? 'not_there' : 'not_found', value: null, clause: '', note: caveat }
  const written = writtenIn(answer)
  const text = type === 'text' ? joinText(written.map((sentence) => sentence.text)) : ''
  return {
    state: 'found',
    value: text ? { text } : null,
    clause: openingOf(answer.citations),
    note: written.some(needsAttention) ? notice('cell.sentenceInDoubt') : caveat,
  }
}
