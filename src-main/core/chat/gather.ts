import { notice } from '../../contract/notice'
import { loadLines } from '../evidence/lines'
import { spanOf, toRanges } from '../evidence/spans'
import { unreadParts, withWarningsFor } from '../evidence/unread'
import type { ChatModel } from '../models/ports'
import { asNewTopic } from '../search/follow-up'
import { buildQuery, type Query } from '../search/query'
import { rarityIn } from '../search/rarity'
import { listDocuments } from '../store/catalogue'
import type { DocumentRecord } from '../store/documents'
import { keywordsOf } from '../text/language/terms'
import type { Asking } from './asking'
import { evidenceBudget, roomForText } from './budget'
import { documentsToCompare, documentsToRead } from './documents-to-read'
import { type Evidence, gatherEvidence } from './evidence'
import { keyLines, matchingLines } from './extract'
import { type Intent, topicOf } from './intent'
import type { Plan } from './plan'

const LEAST_TOKENS_PER_DOCUMENT = 200
/** Below this confidence, a compared document is reported as saying nothing on the subject. */
const SILENT_BELOW = -3
const MAX_LISTED_LINES = 200
const SHOWN_AT_ONCE = 6

async function writerFor(asking: Asking): Promise<ChatModel | null> {
  if (asking.mode === 'quote') return null
  const choice = await asking.needs.writers.chosen()
  if (!choice.model && choice.failure && asking.needsModel) throw choice.failure
  if (!choice.model) asking.notices.push(choice.advice)
  else if (choice.model.sentTo) asking.notices.push(notice('answer.sentTo', { address: choice.model.sentTo }))
  return choice.model
}

/** Each document is searched by itself, so that none is crowded out by the others. */
async function evidenceFromEach(
  asking: Asking,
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
    const query = buildQuery(asking.needs.db, [id], topic, asking.history)
    const { best, given, confidence } = await gatherEvidence(asking, query, [id], { ...budget, tokens: share })
    if (confidence < SILENT_BELOW) {
      asking.leftOut.push(notice('answer.nothingIn', { doc: name }))
      continue
    }
    all.best.push(...best)
    all.given.push(...given)
    all.confidence = 0
  }
  return all
}

/** A follow-up that finds nothing on the earlier subject may have changed it. */
async function lookUp(asking: Asking, query: Query, model: ChatModel | null): Promise<Evidence & { query: Query }> {
  const find = async (asked: Query) => ({
    ...(await gatherEvidence(asking, asked, asking.docIds, evidenceBudget(model))),
    query: asked,
  })
  const found = await find(query)
  const isAboutDocument = query.namings.some(({ name, inTitle }) => inTitle && asking.question.includes(name))
  const topic = found.confidence < 0 && !isAboutDocument && asNewTopic(asking.question, query.subject)
  if (!topic) return found
  const rankedBefore = asking.ranking.splice(0)
  const again = await find(buildQuery(asking.needs.db, asking.docIds, topic, []))
  if (again.confidence >= 0) return again
  asking.ranking.splice(0, asking.ranking.length, ...rankedBefore)
  return found
}

async function wholeText(
  asking: Asking,
  intent: Intent,
  query: Query,
  documents: readonly DocumentRecord[],
): Promise<Evidence> {
  const { db } = asking.needs
  const given = documents.flatMap(({ id }) => loadLines(db, id).map((line) => ({ ...line, relevance: 0 })))
  if (intent === 'lookup')
    return {
      ...(await gatherEvidence(
        asking,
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
  asking: Asking,
  asked: Intent,
  query: Query,
  searched: readonly DocumentRecord[],
  model: ChatModel | null,
) {
  const compared =
    asked === 'comparison' || asked === 'lookup' ? documentsToCompare(asking, asked, query, searched) : []
  const intent: Intent = compared.length > 1 ? 'comparison' : asked === 'comparison' ? 'lookup' : asked
  const topic = topicOf(query.topic)
  const hasNoTopic = intent === 'comparison' && keywordsOf(topic.replace(/\d/g, '')).length === 0
  if (
    asking.mode === 'whole' ||
    (asking.mode !== 'passages' && (intent === 'summary' || intent === 'list' || hasNoTopic))
  ) {
    const documents = intent === 'comparison' ? compared : await documentsToRead(asking, query, searched)
    return { ...(await wholeText(asking, intent, query, documents)), intent, reading: 'whole' as const }
  }
  const evidence =
    intent === 'comparison'
      ? await evidenceFromEach(asking, topic || query.topic, compared, model)
      : await lookUp(asking, query, model)
  return { ...evidence, intent, reading: 'passages' as const }
}

/** Finds what the answer will rest on, and shows its best lines at once. */
export async function gather(asking: Asking, intent: Intent): Promise<Plan> {
  const { db } = asking.needs
  const searched = listDocuments(db, asking.docIds)
  asking.emit({ type: 'step', step: 'search', label: notice('step.searching', { count: searched.length }) })
  const departed = new Set(asking.docIds).size - searched.length
  if (departed > 0) asking.leftOut.push(notice('answer.departed', { count: departed }))
  const model = await writerFor(asking)
  const query = buildQuery(db, asking.docIds, asking.question, asking.history)
  const chosen = await choose(asking, intent, query, searched, model)
  const isFound = chosen.intent === 'lookup' && chosen.reading === 'passages' && chosen.confidence >= 0
  asking.leftOut.push(...unreadParts(isFound ? withWarningsFor(db, searched, chosen.given) : searched))
  asking.emit({
    type: 'evidence',
    spans: toRanges(chosen.best)
      .slice(0, SHOWN_AT_ONCE)
      .map((range) => spanOf(db, range)),
  })
  return { query, ...chosen, model, searched }
}
