import { count } from '../../contract/wording'
import { keywordsOf } from '../language/terms'
import { spanOf, toRanges } from '../library/spans'
import { unreadParts, withWarningsFor } from '../library/unread'
import type { ChatModel } from '../models/chat-model'
import { asNewTopic } from '../search/follow-up'
import { buildQuery, type Query } from '../search/query'
import { rarityIn } from '../search/rarity'
import { loadSources } from '../search/sources'
import { listDocuments } from '../store/catalogue'
import type { DocumentRecord } from '../store/documents'
import { evidenceBudget, roomForText } from './budget'
import { documentsToCompare, documentsToRead } from './documents-to-read'
import { type Evidence, gatherEvidence } from './evidence'
import { keyLines, matchingLines } from './extract'
import { type Intent, topicOf } from './intent'
import type { Plan } from './plan'
import type { Turn } from './turn'

const LEAST_TOKENS_PER_DOCUMENT = 200
/** Below this confidence, a compared document is reported as saying nothing on the subject. */
const SILENT_BELOW = -3
const MAX_LISTED_LINES = 200
const SHOWN_AT_ONCE = 6

async function writerFor(turn: Turn): Promise<ChatModel | null> {
  if (turn.mode === 'quote') return null
  const choice = await turn.services.models.chat()
  const { ollama } = turn.services.models
  if (!choice.model && choice.failure && turn.needsModel) throw choice.failure
  if (!choice.model) turn.notices.push(choice.advice)
  else if (ollama.isRemote) turn.notices.push(`The question and its source lines were sent to ${ollama.address}.`)
  return choice.model
}

/** Each document is searched by itself, so that none is crowded out by the others. */
async function evidenceFromEach(
  turn: Turn,
  topic: string,
  documents: readonly DocumentRecord[],
  model: ChatModel | null,
): Promise<Evidence> {
  const budget = evidenceBudget(model)
  const share = model
    ? Math.min(
        roomForText(model) / documents.length,
        Math.max(LEAST_TOKENS_PER_DOCUMENT, budget.tokens / documents.length),
      )
    : 0
  const all: Evidence = { best: [], given: [], confidence: Number.NEGATIVE_INFINITY }
  for (const { id, name } of documents) {
    const query = buildQuery(turn.services.db, [id], topic, turn.history)
    const { best, given, confidence } = await gatherEvidence(turn, query, [id], { ...budget, tokens: share })
    if (confidence < SILENT_BELOW) {
      turn.leftOut.push(`Nothing on this was found in ${name}.`)
      continue
    }
    all.best.push(...best)
    all.given.push(...given)
    all.confidence = 0
  }
  return all
}

/** A follow-up that finds nothing on the earlier subject may have changed it. */
async function lookUp(turn: Turn, query: Query, model: ChatModel | null): Promise<Evidence & { query: Query }> {
  const find = async (asked: Query) => ({
    ...(await gatherEvidence(turn, asked, turn.docIds, evidenceBudget(model))),
    query: asked,
  })
  const found = await find(query)
  const isAboutDocument = query.namings.some(({ name, inTitle }) => inTitle && turn.question.includes(name))
  const topic = found.confidence < 0 && !isAboutDocument && asNewTopic(turn.question, query.subject)
  if (!topic) return found
  const rankedBefore = turn.ranking.splice(0)
  const again = await find(buildQuery(turn.services.db, turn.docIds, topic, []))
  if (again.confidence >= 0) return again
  turn.ranking.splice(0, turn.ranking.length, ...rankedBefore)
  return found
}

async function wholeText(
  turn: Turn,
  intent: Intent,
  query: Query,
  documents: readonly DocumentRecord[],
): Promise<Evidence> {
  const { db } = turn.services
  const given = documents.flatMap(({ id }) => loadSources(db, id).map((line) => ({ ...line, relevance: 0 })))
  if (intent === 'lookup')
    return {
      ...(await gatherEvidence(
        turn,
        query,
        documents.map(({ id }) => id),
        evidenceBudget(null),
      )),
      given,
    }
  const best = intent === 'list' ? matchingLines(given, topicOf(query.topic), rarityIn(db)) : keyLines(given)
  return {
    best: best.slice(0, MAX_LISTED_LINES),
    unquoted: Math.max(0, best.length - MAX_LISTED_LINES),
    given,
    confidence: 0,
  }
}

async function choose(
  turn: Turn,
  asked: Intent,
  query: Query,
  searched: readonly DocumentRecord[],
  model: ChatModel | null,
) {
  const compared = asked === 'comparison' || asked === 'lookup' ? documentsToCompare(turn, asked, query, searched) : []
  const intent: Intent = compared.length > 1 ? 'comparison' : asked === 'comparison' ? 'lookup' : asked
  const topic = topicOf(query.topic)
  const hasNoTopic = intent === 'comparison' && keywordsOf(topic.replace(/\d/g, '')).length === 0
  if (
    turn.mode === 'whole' ||
    (turn.mode !== 'passages' && (intent === 'summary' || intent === 'list' || hasNoTopic))
  ) {
    const documents = intent === 'comparison' ? compared : await documentsToRead(turn, query, searched)
    return { ...(await wholeText(turn, intent, query, documents)), intent, reading: 'whole' as const }
  }
  const evidence =
    intent === 'comparison'
      ? await evidenceFromEach(turn, topic || query.topic, compared, model)
      : await lookUp(turn, query, model)
  return { ...evidence, intent, reading: 'passages' as const }
}

/** Finds what the answer will rest on, and shows its best lines at once. */
export async function gather(turn: Turn, intent: Intent): Promise<Plan> {
  const { db } = turn.services
  const searched = listDocuments(db, turn.docIds)
  turn.emit({ type: 'step', step: 'search', label: `Searching ${count(searched.length, 'document')}` })
  const departed = new Set(turn.docIds).size - searched.length
  if (departed > 0) turn.leftOut.push(`Not searched, because no longer in the library: ${count(departed, 'document')}.`)
  const model = await writerFor(turn)
  const query = buildQuery(db, turn.docIds, turn.question, turn.history)
  const chosen = await choose(turn, intent, query, searched, model)
  const isFound = chosen.intent === 'lookup' && chosen.reading === 'passages' && chosen.confidence >= 0
  turn.leftOut.push(...unreadParts(isFound ? withWarningsFor(db, searched, chosen.given) : searched))
  turn.emit({
    type: 'evidence',
    spans: toRanges(chosen.best)
      .slice(0, SHOWN_AT_ONCE)
      .map((range) => spanOf(db, range)),
  })
  return { query, ...chosen, model, searched }
}
