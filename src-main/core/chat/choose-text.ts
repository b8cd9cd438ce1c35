import { notice } from '../../contract/notice'
import { isCaption } from '../evidence/captions'
import { clauseCalled, unique, weightOf } from '../evidence/clauses'
import { type EvidenceLine, loadLines } from '../evidence/lines'
import { unreadParts } from '../evidence/unread'
import { findPassages } from '../search/find-passages'
import { buildQuery } from '../search/query'
import { rarityIn } from '../search/rarity'
import type { DocumentRecord } from '../store/documents'
import { coverage, distinct, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import { referencesIn } from '../text/outline/references'
import { keyLines, matchingLines } from './extract'
import { CERTAIN, gatherEvidence } from './look-up'
import { clausesNamed } from './named-clauses'
import { type Plan, showEvidence } from './plan'
import { inReadingOrder } from './prompt-lines'
import { noting } from './trail'
import { hasTopic, type Request } from './understand'

// What a summary or a list is to be made from: one section, or whole documents.

/** A library up to this size is read whole without being asked which documents are meant. */
const SMALL_LIBRARY_LINES = 3000
const BEST_MATCHES = 3
const MAX_LISTED_LINES = 200
const SECTION = { linesAround: 300, leastShareInTitle: 0.6, quotedWeight: 2400 }

/** The documents to read from end to end. Of a large library, those that match best. With a topic, those that use its words. */
async function documentsToRead(request: Request): Promise<DocumentRecord[]> {
  const { asking, documents, task, topic } = request
  const ids = documents.map(({ id }) => id)
  const isSmall =
    documents.length <= BEST_MATCHES ||
    documents.reduce((sum, { lineCount }) => sum + lineCount, 0) <= SMALL_LIBRARY_LINES
  const isMeant = isSmall || asking.docIds !== null || documents.length < request.searched.length
  if (documents.length === 1 || (isMeant && (task !== 'list' || !hasTopic(request)))) return [...documents]
  const query = buildQuery(asking.needs.db, ids, hasTopic(request) ? topic : asking.question, asking.history)
  const { hits } = await findPassages(asking.needs, query, ids, 200, asking.signal)
  const usingWords = hits.filter(({ parts }) => (parts?.keywords ?? 0) > 0)
  const best = [...new Set((usingWords.length > 0 ? usingWords : hits).map(({ docId }) => docId))]
  const chosen = isMeant ? best : best.slice(0, BEST_MATCHES)
  return documents.filter(({ id }) => chosen.includes(id) || (isMeant && best.length === 0))
}

/** The section around a line whose title is about the topic. None if there is no such title. */
function sectionOn({ asking, topic }: Request, line: EvidenceLine): EvidenceLine[] {
  const { db } = asking.needs
  const words = distinct(keywordsOf(topic)).map(rarityIn(db))
  const around = loadLines(db, line.docId, Math.max(1, line.n - SECTION.linesAround), line.n + SECTION.linesAround)
  const sections = around
    .filter((title) => title.n <= line.n && isCaption(title) && title.text !== title.title)
    .filter(({ text }) => coverage(words, [termSetOf(text), 1]) >= SECTION.leastShareInTitle)
    .map((title) =>
      /^§[^,]+$/.test(title.section ?? '')
        ? clauseCalled(db, line.docId, title.section ?? '')
        : around.filter(({ n, section }) => n >= title.n && section === title.section),
    )
  return sections.find((lines) => lines.some(({ n }) => n === line.n)) ?? []
}

async function topicalText(request: Request): Promise<Plan> {
  const found = await gatherEvidence(request)
  const named = clausesNamed(request.asking.needs.db, request.documents, request.asking.question).lines
  const leading = found.best.filter((line) => !isCaption(line))
  const section =
    named.length > 0 ? named : (leading.map((line) => sectionOn(request, line)).find((lines) => lines.length > 0) ?? [])
  if (section.length === 0) return found
  const isShort = weightOf(section) <= SECTION.quotedWeight
  const promptLines = inReadingOrder(unique(section).map((line) => ({ ...line, relevance: 0 })))
  const best = isShort ? section : keyLines(section)
  return { ...found, best, promptLines, confidence: CERTAIN, reading: isShort ? 'passages' : 'whole', readInFull: [] }
}

async function wholeText(request: Request): Promise<Plan> {
  const { asking, task, topic, documents } = request
  const { db } = asking.needs
  const chosen = await documentsToRead(request)
  const promptLines = chosen.flatMap(({ id }) => loadLines(db, id).map((line) => ({ ...line, relevance: 0 })))
  const unread = documents.length - chosen.length
  const leftOut = unread > 0 ? [notice('answer.documentsUnread', { count: unread })] : []
  const whole = { promptLines, reading: 'whole' as const, readInFull: chosen.map(({ id }) => id) }
  if (task === 'lookup' || task === 'each')
    return noting(
      {
        ...(await gatherEvidence({ ...request, model: null }, chosen)),
        ...whole,
        task: 'lookup' as const,
        model: request.model,
      },
      { leftOut },
    )
  const best = task === 'list' ? matchingLines(promptLines, topic, rarityIn(db)) : keyLines(promptLines)
  if (best.length > MAX_LISTED_LINES && !request.model)
    leftOut.push(notice('answer.moreLines', { count: best.length - MAX_LISTED_LINES }))
  return noting({ ...request, ...whole, best: best.slice(0, MAX_LISTED_LINES), confidence: 0 }, { leftOut })
}

export async function chooseText(request: Request): Promise<Plan> {
  const isTopical =
    request.task === 'summary' &&
    request.asking.mode !== 'whole' &&
    (hasTopic(request) || referencesIn(request.asking.question).length > 0)
  const plan = await (isTopical ? topicalText : wholeText)(request)
  showEvidence(plan)
  return noting(plan, { leftOut: unreadParts(request.searched) })
}
