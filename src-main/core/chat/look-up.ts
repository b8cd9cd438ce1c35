import type { Message } from '../../contract/answer'
import { notice } from '../../contract/notice'
import { clauseCalled, unique } from '../evidence/clauses'
import { type EvidenceLine, keyOf, loadLines } from '../evidence/lines'
import { unreadParts, withWarningsFor } from '../evidence/unread'
import type { ChatModel } from '../models/ports'
import { type FoundLines, findLines } from '../search/find-lines'
import { PASSAGES_FOR_LINES } from '../search/rank-lines'
import type { Db, DocIds } from '../store/connection'
import type { DocumentRecord } from '../store/documents'
import { keywordsOf } from '../text/language/terms'
import { referencesIn, withoutReferences } from '../text/outline/references'
import { type Budget, evidenceBudget } from './budget'
import { type Given, inReadingOrder, linesForModel } from './given'
import { partsOfQuestion } from './intent'
import { tokensOf } from './parts'
import { type Plan, showEvidence } from './plan'
import { quotable } from './quotable'
import { timeModel } from './time-model'
import { noting } from './trail'
import type { Request } from './understand'

const TOKENS_PER_PASSAGE = 250
const MOST_PASSAGES = 80
const LEAST_TOKENS_PER_LINE = 5
const MOST_DOCUMENTS_WITH_CLAUSE = 5
const MOST_DOCUMENTS_TRIED = 300
/** A clause that is named by its number is found for certain. */
export const CERTAIN = 10
const ONLY_ASKS_FOR_IT =
  /\b(?:says?|states?|provides?|reads?|mean|show|quote|give|tell|please|text|contents?|covers?)\b|规定|约定|内容|说|写/giu

/** All the lines of these documents, if the model reads them within its budget. */
export function wholeIfQuick(
  db: Db,
  documents: readonly DocumentRecord[],
  model: ChatModel,
  tokens: number,
): EvidenceLine[] | null {
  const lineCount = documents.reduce((sum, document) => sum + document.lineCount, 0)
  if (!model.capable || lineCount * LEAST_TOKENS_PER_LINE > tokens) return null
  const lines = documents.flatMap(({ id }) => loadLines(db, id))
  return tokensOf(lines) <= tokens ? lines : null
}

/** The clauses that a text names by their numbers. */
export function clausesNamed({ asking, documents }: Request, text: string): EvidenceLine[] {
  const references = referencesIn(text)
  const found = (references.length > 0 ? documents.slice(0, MOST_DOCUMENTS_TRIED) : [])
    .map(({ id }) => references.flatMap((reference) => clauseCalled(asking.needs.db, id, reference)))
    .filter((lines) => lines.length > 0)
  return found.slice(0, MOST_DOCUMENTS_WITH_CLAUSE).flat()
}

type Part = { text: string; found: FoundLines; named: EvidenceLine[]; best: EvidenceLine[]; confidence: number }

async function lookUpPart(
  request: Request,
  text: string,
  history: readonly Message[],
  docIds: DocIds,
  passages?: number,
): Promise<Part> {
  const { needs, signal } = request.asking
  const found = await findLines(needs, { text, history, docIds }, signal, passages)
  const isBare =
    referencesIn(text).length > 0 && keywordsOf(withoutReferences(text).replace(ONLY_ASKS_FOR_IT, ' ')).length === 0
  const all = clausesNamed(request, text)
  // Of several documents with such a clause, the rest of the question says which is meant.
  const inBest = all.filter(({ docId }) => docId === found.lines[0]?.docId)
  const named = isBare || inBest.length === 0 ? all : inBest
  if (named.length > 0) return { text, found, named, best: named, confidence: CERTAIN }
  // Where clauses are not known by their numbers, the number may still open a line.
  const number = /\d+(?:\.\d+)*/.exec(text)?.[0] ?? ''
  const opening = isBare
    ? found.lines.filter((line) =>
        new RegExp(`^\\D{0,10}${number.replaceAll('.', '\\.')}\\.?(?![\\d.])`).test(line.text),
      )
    : []
  if (opening.length > 0)
    return { text, found, named, best: quotable(needs.db, { ...found, lines: opening }), confidence: CERTAIN }
  const confidence = isBare ? -CERTAIN : (found.lines[0]?.confidence ?? -CERTAIN)
  return { text, found, named, best: quotable(needs.db, found), confidence }
}

function givenFor(
  request: Request,
  parts: readonly Part[],
  budget: Budget,
  whole: readonly EvidenceLine[] | null,
): Given[] {
  const share = { ...budget, tokens: budget.tokens / Math.sqrt(parts.length) }
  const picked = parts.flatMap(({ found, named }) =>
    linesForModel(request.asking.needs.db, named.length > 0 ? { ...found, lines: [] } : found, share, named),
  )
  const relevance = new Map(picked.map((line) => [keyOf(line), line.relevance]))
  return (
    whole?.map((line) => ({ ...line, relevance: relevance.get(keyOf(line)) ?? 0 })) ?? inReadingOrder(unique(picked))
  )
}

/** Searches for each part of the question. `scope` and `tokens` narrow it to one document and its share of the budget. */
export async function gatherEvidence(request: Request, scope = request.searched, tokens?: number): Promise<Plan> {
  const { asking, model, topic } = request
  const docIds = scope === request.searched ? asking.docIds : scope.map(({ id }) => id)
  const budgetNow = () => model && { ...evidenceBudget(model), ...(tokens && { tokens }) }
  const passages = Math.min(
    MOST_PASSAGES,
    Math.max(PASSAGES_FOR_LINES, (budgetNow()?.tokens ?? 0) / TOKENS_PER_PASSAGE),
  )
  const parts: Part[] = []
  for (const text of partsOfQuestion(topic)) {
    const before = parts.map((part) => ({ role: 'user', content: part.text }))
    parts.push(
      await lookUpPart(
        { ...request, documents: docIds === asking.docIds ? request.documents : scope },
        text,
        [...asking.history, ...before],
        docIds,
        Math.ceil(passages),
      ),
    )
  }
  const answered = parts.filter(({ confidence }) => confidence >= 0)
  const best = unique((answered.length > 0 ? answered : parts).flatMap((part) => part.best))
  const budget = budgetNow()
  const isNamed = parts.every(({ named }) => named.length > 0)
  const whole = model && budget && !isNamed ? wholeIfQuick(asking.needs.db, scope, model, budget.tokens) : null
  const plan = {
    ...request,
    query: parts.length === 1 && parts[0] ? parts[0].found.query : request.query,
    best,
    confidence: Math.max(...parts.map(({ confidence }) => confidence)),
    given: budget ? givenFor(request, parts, budget, whole) : best.map((line) => ({ ...line, relevance: 1 })),
    isRules: parts.some(({ found }) => found.isRules),
    reading: 'passages' as const,
    readInFull: whole ? scope.map(({ id }) => id) : [],
    unanswered: answered.length > 0 ? parts.filter((part) => !answered.includes(part)).map(({ text }) => text) : [],
  }
  return noting(plan, ...parts.map(({ found }) => found))
}

/** Finds what a question's answer will rest on, and shows its best lines at once. */
export async function lookUp(request: Request): Promise<Plan> {
  const { asking, searched, model } = request
  const first = await gatherEvidence(request)
  showEvidence(first)
  const timing = model && first.readInFull.length === 0 ? await timeModel(first, model) : null
  const plan = timing?.isFaster ? await gatherEvidence(request) : first
  const mayMatter = plan.confidence >= 0 ? withWarningsFor(asking.needs.db, searched, plan.given) : searched
  return noting(plan, timing ?? {}, { leftOut: unreadParts(mayMatter) })
}

/** The plan for reading what a search in the model's own words finds. Null if that is nothing new. */
export async function searchAgain(plan: Plan, words: string): Promise<Plan | null> {
  const { asking, model, given, searches = [] } = plan
  if (!model) return null
  asking.emit({ type: 'step', step: 'search', label: notice('step.searchingAgain', { words }) })
  const names = plan.query.namings.map(({ name }) => name).filter((name) => !words.includes(name))
  const text = [...names, words].join(' ')
  const found = await findLines(asking.needs, { text, history: [], docIds: asking.docIds }, asking.signal)
  const seen = new Set(given.map(keyOf))
  const [top] = found.lines
  if (!top || top.confidence < 0 || seen.has(keyOf(top))) return null
  const fresh = { ...found, lines: found.lines.filter((line) => !seen.has(keyOf(line))) }
  const budget = evidenceBudget(model)
  const more = linesForModel(asking.needs.db, fresh, { ...budget, tokens: budget.tokens / 2 })
  showEvidence({ asking, best: [...plan.best, ...quotable(asking.needs.db, fresh)] })
  // What the model has read stays in front, so that it need not read it again.
  const extended = [...given, ...more.filter((line) => !seen.has(keyOf(line)))]
  return noting({ ...plan, given: extended, searches: [...searches, words] }, found)
}
