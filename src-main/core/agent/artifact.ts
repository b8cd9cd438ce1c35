import { randomUUID } from 'node:crypto'
import { Artifact } from '@a2a-js/sdk'
import type { Answer } from '../../contract/answer'
import { caveatsOf, isSetUpAdvice } from '../../contract/wording'
import { inEnglish } from '../../contract/words'
import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import type { Inquiry } from './message'

const DOUBTS = { unsupported: 'Not supported by the documents', partial: 'Only partly supported' }

/** A client that reads text alone must still learn what is doubtful, and what was left out. */
function withCaveats({ answer, sentences, ...rest }: Answer): string {
  const doubts = sentences.flatMap(({ text, support }) =>
    support === 'unsupported' || support === 'partial' ? `${DOUBTS[support]}: “${text}”` : [],
  )
  return [answer, ...doubts, ...inEnglish(caveatsOf(rest).filter((caveat) => !isSetUpAdvice(caveat)))].join('\n\n')
}

/** Nothing else goes in this map: clients loop over it. */
const citationMap = (db: Db, { citations }: Answer) =>
  Object.fromEntries(
    citations.map(({ n, docId, lines }) => [n, getLines(db, docId, ...lines).map(({ text }) => text.trim())]),
  )

export function artifactOf(db: Db, answer: Answer, accepts: Inquiry['accepts']): Artifact {
  const { blocks: _blocks, coverage, ...data } = inEnglish(answer)
  const parts = [
    ...(accepts.text ? [{ text: withCaveats(answer), mediaType: 'text/plain' }] : []),
    ...(accepts.data ? [{ data: { ...data, leftOut: coverage?.leftOut ?? [] }, mediaType: 'application/json' }] : []),
  ]
  return Artifact.fromJSON({ artifactId: randomUUID(), name: 'answer', parts, metadata: citationMap(db, answer) })
}
