import { type Notice, notice } from '../../contract/notice'
import { unique } from '../evidence/clauses'
import { type EvidenceLine, keyOf, loadLines } from '../evidence/lines'
import { unreadParts, withWarningsFor } from '../evidence/unread'
import type { ChatModel } from '../models/ports'
import { type FoundLines, findLines, type Question } from '../search/find-lines'
import { PASSAGES_FOR_LINES } from '../search/rank-lines'
import type { Db } from '../store/connection'
import type { DocumentRecord } from '../store/documents'
import type { Asking } from './asking'
import { type Budget, evidenceBudget, roomForText } from './budget'
import { partsOfQuestion } from './intent'
import { asksForClause, linesNamed } from './named-clauses'
import { tokensOf } from './parts'
import { type Plan, showEvidence } from './plan'
import { inReadingOrder, linesForModel, type PromptLine } from './prompt-lines'
import { quotable } from './quotable'
import { timeModel } from './time-model'
import { noting } from './trail'
import type { Request } from './understand'

const TOKENS_PER_PASSAGE = 250
const MOST_PASSAGES = 80
const LEAST_TOKENS_PER_LINE = 5
/** A clause that is named by its number is found for certain. */
export const CERTAIN = 10

/** All the lines of these documents, if the model reads them within its budget. */
function wholeIfQuick(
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

type Part = {
  text: string
  found: FoundLines
  isNamed: boolean
  best: EvidenceLine[]
  confidence: number
  leftOut: Notice[]
}

/** Long contracts set the scale of the fit, so a short clause in the question's very words could fall below it. */
function confidenceIn(quoted: readonly EvidenceLine[], { lines, isRules }: FoundLines): number {
  const fitted = lines[0]?.confidence ?? -CERTAIN
  const keys = new Set(quoted.map(keyOf))
  return isRules && lines.some((line) => line.holdsAll && keys.has(keyOf(line))) ? Math.max(0, fitted) : fitted
}

async function lookUpPart(
  { needs, signal }: Asking,
  question: Question,
  documents: readonly DocumentRecord[],
  passages: number,
): Promise<Part> {
  const { text } = question
  const found = await findLines(needs, question, signal, passages)
  const { lines, more } = linesNamed(needs.db, documents, text, found)
  const leftOut = more > 0 ? [notice('answer.moreWithClause', { count: more })] : []
  if (lines.length > 0) return { text, found, leftOut, isNamed: true, best: lines, confidence: CERTAIN }
  const best = quotable(needs.db, found)
  const confidence = asksForClause(text, documents) ? -CERTAIN : confidenceIn(best, found)
  return { text, found, leftOut, isNamed: false, best, confidence }
}

function promptLinesFor(
  db: Db,
  model: ChatModel,
  parts: readonly Part[],
  budget: Budget,
  whole: readonly EvidenceLine[] | null,
): PromptLine[] {
  const share = budget.tokens / Math.sqrt(parts.length)
  const picked = parts.flatMap(({ found, isNamed, best }) =>
    isNamed
      ? linesForModel(
          db,
          { ...found, lines: [] },
          { ...budget, tokens: Math.min(roomForText(model), share / 2 + tokensOf(best)) },
          best,
        )
      : linesForModel(db, found, { ...budget, tokens: share }),
  )
  const relevance = new Map(picked.map((line) => [keyOf(line), line.relevance]))
  return (
    whole?.map((line) => ({ ...line, relevance: relevance.get(keyOf(line)) ?? 0 })) ?? inReadingOrder(unique(picked))
  )
}

/** Searches for each part of the question. `scope` and `tokens` narrow it to some documents and their share of the budget. */
export async function gatherEvidence(
  request: Request,
  scope?: readonly DocumentRecord[],
  tokens?: number,
): Promise<Plan> {
  const { asking, topic, searched, documents } = request
  const { db } = asking.needs
  const docIds = scope?.map(({ id }) => id) ?? asking.docIds
  const budget = request.model && { ...evidenceBudget(request.model), ...(tokens && { tokens }) }
  const passages = Math.min(
    MOST_PASSAGES,
    Math.max(PASSAGES_FOR_LINES, Math.ceil((budget?.tokens ?? 0) / TOKENS_PER_PASSAGE)),
  )
  const parts: Part[] = []
  for (const text of partsOfQuestion(topic)) {
    const history = [...asking.history, ...parts.map((part) => ({ role: 'user', content: part.text }))]
    parts.push(await lookUpPart(asking, { text, history, docIds }, scope ?? documents, passages))
  }
  const answered = parts.filter(({ confidence }) => confidence >= 0)
  const best = unique((answered.length > 0 ? answered : parts).flatMap((part) => part.best))
  const isNamed = parts.every((part) => part.isNamed)
  // No model says better what a clause says than the clause.
  const model = isNamed && request.task === 'lookup' && asksForClause(topic, scope ?? documents) ? null : request.model
  const whole = model && budget && !isNamed ? wholeIfQuick(db, scope ?? searched, model, budget.tokens) : null
  const plan = {
    ...request,
    model,
    query: parts.length === 1 && parts[0] ? parts[0].found.query : request.query,
    best,
    confidence: Math.max(...parts.map(({ confidence }) => confidence)),
    promptLines:
      model && budget
        ? promptLinesFor(db, model, parts, budget, whole)
        : best.map((line) => ({ ...line, relevance: 1 })),
    isRules: parts.some(({ found }) => found.isRules),
    reading: 'passages' as const,
    readInFull: whole ? (scope ?? searched).map(({ id }) => id) : [],
    bestOfParts: parts.length > 1 ? answered.map((part) => part.best) : undefined,
    unanswered: answered.length > 0 ? parts.filter((part) => !answered.includes(part)).map(({ text }) => text) : [],
  }
  return noting(plan, ...parts.map(({ found, leftOut }) => ({ ...found, leftOut })))
}

/** Finds what a question's answer will rest on, and shows its best lines at once. */
export async function lookUp(request: Request): Promise<Plan> {
  const { asking, searched } = request
  const first = await gatherEvidence(request)
  const { model } = first
  showEvidence(first)
  const timing = model && first.readInFull.length === 0 ? await timeModel(first, model) : null
  const plan = timing?.isFaster ? await gatherEvidence(request) : first
  const mayMatter = plan.confidence >= 0 ? withWarningsFor(asking.needs.db, searched, plan.promptLines) : searched
  return noting(plan, timing ?? {}, { leftOut: unreadParts(mayMatter) })
}

/** The plan for reading what a search in the model's own words finds. Null if that is nothing new. */
export async function searchAgain(plan: Plan, words: string): Promise<Plan | null> {
  const { asking, model, promptLines, searches = [] } = plan
  if (!model) return null
  asking.emit({ type: 'step', step: 'search', label: notice('step.searchingAgain', { words }) })
  const names = plan.query.namings.map(({ name }) => name).filter((name) => !words.includes(name))
  const text = [...names, words].join(' ')
  const found = await findLines(asking.needs, { text, history: [], docIds: asking.docIds }, asking.signal)
  const seen = new Set(promptLines.map(keyOf))
  const [top] = found.lines
  if (!top || top.confidence < 0 || seen.has(keyOf(top))) return null
  const fresh = { ...found, lines: found.lines.filter((line) => !seen.has(keyOf(line))) }
  const budget = evidenceBudget(model)
  const more = linesForModel(asking.needs.db, fresh, { ...budget, tokens: budget.tokens / 2 })
  showEvidence({ asking, best: [...plan.best, ...quotable(asking.needs.db, fresh)] })
  // What the model has read stays in front, so that it need not read it again.
  const extended = [...promptLines, ...more.filter((line) => !seen.has(keyOf(line)))]
  return noting({ ...plan, promptLines: extended, searches: [...searches, words] }, found)
}
