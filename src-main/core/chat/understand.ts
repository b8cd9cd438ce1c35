import { notice } from '../../contract/notice'
import { literally } from '../../contract/patterns'
import type { ChatModel } from '../models/ports'
import { buildQuery, likeliestDocuments, type Query } from '../search/query'
import { listDocuments } from '../store/catalogue'
import type { DocumentRecord } from '../store/documents'
import { fold } from '../text/language/fold'
import { keywordsOf } from '../text/language/terms'
import type { Asking } from './asking'
import { type Intent, intentOf } from './intent'
import { joinTrails, type Trail } from './trail'

const TITLES_SAMPLED = 300
const OF_THEM = /\bof (?:them|those)\b(?! \w+s\b)/i
const SPEAKS_OF_DOCUMENTS =
  /\b(?:documents|files|contracts|agreements|filings|papers|reports|them|these|both|the two)\b|份|篇|[文合][件档同]/i

/** A message, understood. */
export type Request = Readonly<
  Intent & {
    asking: Asking
    /** Null when the answer is to be a quotation. */
    model: ChatModel | null
    query: Query
    /** All the documents in scope, and those of them that the message is about. */
    searched: readonly DocumentRecord[]
    documents: readonly DocumentRecord[]
    startedAt: number
    trail: Trail
  }
>

async function writerFor({ mode, needs, needsModel }: Asking): Promise<{ model: ChatModel | null } & Partial<Trail>> {
  if (mode === 'quote') return { model: null }
  const choice = await needs.writers.chosen()
  if (!choice.model && choice.failure && needsModel) throw choice.failure
  if (!choice.model) return { model: null, notices: [choice.advice] }
  const { sentTo } = choice.model
  return { model: choice.model, notices: sentTo ? [notice('answer.sentTo', { address: sentTo })] : [] }
}

const wordsOfTitles = ({ name, title }: DocumentRecord) =>
  [name.replace(/\.\w+$/, ''), title].map((text) => fold(text).match(/[a-z]{3,}|\p{sc=Han}{2}(?!\p{sc=Han})/gu) ?? [])

/** The nouns that several documents go by, such as "lease" or "NDA". */
function kindsOf(documents: readonly DocumentRecord[]): Map<string, DocumentRecord[]> {
  const uses = documents.slice(0, TITLES_SAMPLED).flatMap((document) => {
    const [ofName = [], ofTitle = []] = wordsOfTitles(document)
    return Array.from(new Set([...ofName, ...ofTitle.slice(-1)]), (word) => ({ word, document }))
  })
  const shared = [...Map.groupBy(uses, ({ word }) => word)].filter(
    ([word, own]) => own.length > 1 && keywordsOf(word).length > 0,
  )
  return new Map(shared.map(([word, own]) => [literally(word), own.map(({ document }) => document)]))
}

/** The documents that a message names, if it names several. */
function severalNamed(
  { namings, favour }: Query,
  searched: readonly DocumentRecord[],
  isComparison: boolean,
): DocumentRecord[] {
  const sure = namings.filter(({ strength, inTitle }) => strength >= 0.5 && (inTitle || isComparison))
  const named = new Set(
    sure.flatMap(({ docIds, strength }) => docIds.filter((id) => (favour.get(id) ?? 0) > 0.7 * strength)),
  )
  const isSeveral = new Set(sure.map(({ docIds }) => docIds[0])).size > 1 || isComparison
  return isSeveral && named.size > 1 ? searched.filter(({ id }) => named.has(id)) : []
}

/** A task over several documents needs several. Without them it is a plain question. */
function settle(
  asking: Asking,
  query: Query,
  searched: readonly DocumentRecord[],
): Intent & Pick<Request, 'documents'> {
  const kinds = kindsOf(searched)
  const read = intentOf(asking.question, [...kinds.keys()])
  const earlier = asking.history.findLast(({ role }) => role === 'user')?.content
  // After a question about staff, "how many of them" is about staff.
  const isFollowUp =
    read.task === 'each' &&
    OF_THEM.test(asking.question) &&
    earlier !== undefined &&
    intentOf(earlier, [...kinds.keys()]).task === 'lookup'
  const intent: Intent = isFollowUp ? { task: 'lookup', topic: asking.question, wantsAbsent: false } : read
  const likeliest = likeliestDocuments(query, asking.docIds)
  const meant = searched.filter(({ id }) => likeliest?.includes(id) ?? true)
  if (intent.task === 'conversation') return { ...intent, documents: [] }
  if (intent.task === 'summary') {
    // "Summarise the lease" is about all of the lease.
    const own = new Set(meant.slice(0, TITLES_SAMPLED).flatMap(wordsOfTitles).flat())
    const isTitle =
      !/clause|section|provision|条款/i.test(asking.question) &&
      keywordsOf(intent.topic).every(({ text }) => own.has(text.replace(/s$/, '')) || own.has(text))
    return { ...intent, topic: isTitle ? '' : intent.topic, documents: meant }
  }
  if (intent.task === 'list') return { ...intent, documents: meant }
  const named = severalNamed(query, searched, intent.task === 'comparison')
  if (named.length > 0) return { ...intent, task: intent.task === 'each' ? 'each' : 'comparison', documents: named }
  const ofKind = [...kinds].find(([kind]) => new RegExp(`\\b${kind}s\\b`).test(fold(asking.question)))?.[1]
  const namesOne = query.namings.some(({ strength }) => strength >= 0.5)
  const comparesAll =
    intent.task === 'comparison' && !namesOne && (asking.docIds !== null || SPEAKS_OF_DOCUMENTS.test(asking.question))
  if (searched.length > 1 && (intent.task === 'each' || comparesAll)) return { ...intent, documents: searched }
  if (intent.task === 'comparison' && ofKind) return { ...intent, documents: ofKind }
  return {
    task: 'lookup',
    topic: intent.task === 'lookup' ? intent.topic : asking.question,
    wantsAbsent: false,
    documents: meant,
  }
}

const withoutNames = (topic: string, { namings }: Query) =>
  namings
    .filter(({ inTitle, strength }) => inTitle && strength > 0.5)
    .reduce((text, { name }) => text.replaceAll(`${name}'s`, ' ').replaceAll(name, ' '), topic)

/** Settles the kind of task, its topic and its documents, and who is to write. */
export async function understand(asking: Asking, earlier: Trail): Promise<Request> {
  const { needs, docIds, question, history } = asking
  const searched = listDocuments(needs.db, docIds)
  const query = buildQuery(needs.db, docIds, question, history)
  const settled = settle(asking, query, searched)
  const topic = settled.task === 'lookup' ? settled.topic : withoutNames(settled.topic, query)
  const needsWriter = searched.length > 0 || settled.task === 'conversation'
  const { model, ...aboutModel } = needsWriter ? await writerFor(asking) : { model: null }
  const departed = new Set(docIds).size - searched.length
  const leftOut = departed > 0 ? [notice('answer.departed', { count: departed })] : []
  const trail = joinTrails(earlier, settled.task === 'conversation' && !model ? {} : aboutModel, { leftOut })
  return { ...settled, topic, asking, model, query, searched, startedAt: Date.now(), trail }
}

/** False for "Summarise it" and "Compare the 2023 and 2024 reports". */
export const hasTopic = ({ topic }: Intent) => keywordsOf(topic.replace(/\d/g, '')).length > 0
