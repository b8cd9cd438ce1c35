import { randomUUID } from 'node:crypto'
import { Artifact } from '@a2a-js/sdk'
import type { Answer } from '../../contract/answer'
import { caveatsOf, isLabelled, isSetUpAdvice, labelOf } from '../../contract/wording'
import { inEnglish } from '../../contract/words'
import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import type { Inquiry } from './message'

/** Released clients may look for these words. */
const IN_FULL: Record<string, string> = {
  'Not supported': 'Not supported by the documents',
  'Partly supported': 'Only partly supported',
}

const READ_EVERYTHING = 'To have everything read, ask again with "mode": "whole" in the metadata.'

/** A client that reads text alone must still learn what is doubtful, and what was left out. */
function withCaveats({ answer, sentences, ...rest }: Answer): string {
  const doubts = sentences
    .filter(isLabelled)
    .map((each) => `${IN_FULL[labelOf(each)] ?? labelOf(each)}: “${each.text}”`)
  const offer = rest.absence === 'passages' && rest.model && rest.mode !== 'whole' ? [READ_EVERYTHING] : []
  return [answer, ...offer, ...doubts, ...inEnglish(caveatsOf(rest).filter((caveat) => !isSetUpAdvice(caveat)))].join(
    '\n\n',
  )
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
