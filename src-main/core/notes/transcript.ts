import type { Highlight, Note } from '../../contract/note'
import { translate } from '../../contract/translate'
import {
  type Citing,
  citingOf,
  type Exchange,
  exchangeOf,
  paragraphs,
  type Transcript,
} from '../interchange/transcript'
import type { Styled } from '../references/cite'
import type { Db } from '../store/connection'

function quoted(highlight: Highlight, startsDocument: boolean, citing: Citing): Exchange {
  const reference = citing.referenceTo(highlight)
  const words = highlight.selected.text.replace(/\s+/g, ' ')
  const text = `“${words}” ${reference.startsWith('(') ? reference : `(${reference})`}`
  return { question: startsDocument ? highlight.doc : '', ...paragraphs([text], 'quote'), remarks: [], footnotes: [] }
}

/** What a person wrote is labelled, and stands outside the quotation and its reference. */
export async function notesTranscript(db: Db, notes: readonly Note[], styled: Styled): Promise<Transcript> {
  const spans = notes.flatMap(({ highlight, kept }) => (highlight ? [highlight] : (kept?.answer.citations ?? [])))
  const citing = await citingOf(db, spans, styled)
  const exchanges = notes.map(({ highlight, kept, text }, i) => ({
    ...(highlight
      ? quoted(highlight, highlight.docId !== notes[i - 1]?.highlight?.docId, citing)
      : exchangeOf(kept?.question ?? '', kept?.answer ?? null, citing)),
    comments: text ? [translate(styled.language, 'My note: {}', text)] : [],
  }))
  return { title: translate(styled.language, 'Notes'), exchanges: [...exchanges, ...citing.closing] }
}
