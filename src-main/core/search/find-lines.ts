import type { Message, Ranking } from '../../contract/answer'
import type { Notice } from '../../contract/notice'
import type { DocIds } from '../store/connection'
import { coverage, distinct, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import { findPassages, findQuickly, type Hit, rankingOf } from './find-passages'
import { asNewTopic, isElliptical } from './follow-up'
import type { SearchNeeds } from './needs'
import { buildQuery, type Query } from './query'
import { type Judged, judgeLines, PASSAGES_FOR_LINES, type RankedLine, rankLines } from './rank-lines'
import { rarityIn } from './rarity'
import { withSecondLook } from './second-look'

const PASSAGES_ON_SUBJECT = 3
/** What it is worth that a line is about the earlier subject, or in its document. Less than answering the question. */
const FOLLOW_UP = { score: 3, confidence: 1.5, sameDocument: 2 }

export type Question = { text: string; history: readonly Message[]; docIds: DocIds }
export type FoundLines = {
  /** As it was searched for in the end. */
  query: Query
  lines: RankedLine[]
  /** The text sets rules, as a contract does. */
  isRules: boolean
  ranking: Ranking[]
  notices: Notice[]
}

/** A contract's passages are not reranked whole, so each is reported with the score of its best line, if one was read. */
function scoredByLines(hits: readonly Hit[], { candidates }: Judged): Hit[] {
  const byPassage = Map.groupBy(candidates, ({ hit }) => hit.id)
  const read = hits.flatMap((hit) => {
    const logits = byPassage.get(hit.id)?.map(({ signals }) => signals.lineLogit)
    return logits ? [{ ...hit, logit: Math.max(...logits) }] : []
  })
  return [...read.toSorted((a, b) => b.logit - a.logit), ...hits.filter(({ id }) => !byPassage.has(id))]
}

async function search(
  needs: SearchNeeds,
  query: Query,
  docIds: DocIds,
  signal: AbortSignal,
  { passages = PASSAGES_FOR_LINES, including = [] as number[] },
): Promise<FoundLines> {
  const found = await findPassages(needs, query, docIds, passages, signal, { including, isForLines: true })
  const atFirst = await judgeLines(needs.db, query, found, signal, including)
  const judged = await withSecondLook(atFirst, query, found.reranker, signal)
  const hits = found.areRules ? scoredByLines(found.hits, judged) : found.hits
  return {
    query,
    lines: rankLines(judged),
    isRules: judged.reading.endsWith('Rules'),
    ranking: hits.map((hit) => rankingOf(needs.db, hit)),
    notices: found.notices,
  }
}

function favouringSubject(
  { db }: SearchNeeds,
  found: FoundLines,
  joined: Query,
  [earlier]: readonly Hit[],
): FoundLines {
  const subject = distinct(keywordsOf(joined.subject)).map(rarityIn(db))
  const lines = found.lines
    .map((line) => {
      const share = coverage(
        subject,
        [termSetOf(`${line.caption} ${line.text}`), 1],
        [termSetOf(line.passage.text), 0.5],
      )
      const isSameDocument = found.query.favour.size === 0 && line.docId === earlier?.docId
      return {
        ...line,
        share,
        score: line.score + FOLLOW_UP.score * share + FOLLOW_UP.sameDocument * Number(isSameDocument),
        confidence: line.confidence + (line.sharesWords ? FOLLOW_UP.confidence * share : 0),
      }
    })
    .sort((a, b) => b.score - a.score)
  // The subject may choose among answers, but not put what is no answer in the place of one.
  const alone = found.lines[0]
  const leader = lines[0]
  if (alone && leader && alone.confidence >= 0 && leader.confidence < 0) return found
  return { ...found, lines, query: (leader?.share ?? 0) > 0.3 ? joined : found.query }
}

/** The lines that may answer a question, best first. A follow-up is searched as it stands, and its subject breaks ties. */
export async function findLines(
  needs: SearchNeeds,
  { text, history, docIds }: Question,
  signal: AbortSignal,
  passages?: number,
): Promise<FoundLines> {
  const joined = buildQuery(needs.db, docIds, text, history)
  if (!joined.subject || isElliptical(text)) return search(needs, joined, docIds, signal, { passages })
  const asked = buildQuery(needs.db, docIds, asNewTopic(text, joined.subject) ?? text, [])
  const alone = { ...asked, namings: joined.namings, favour: joined.favour }
  const earlier = await findQuickly(needs, buildQuery(needs.db, docIds, joined.subject, []), docIds, 1)
  const onSubject = [...earlier, ...(await findQuickly(needs, joined, docIds, PASSAGES_ON_SUBJECT))]
  const found = await search(needs, alone, docIds, signal, { passages, including: onSubject.map(({ id }) => id) })
  return favouringSubject(needs, found, joined, earlier)
}
