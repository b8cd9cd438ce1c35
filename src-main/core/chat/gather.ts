import type { Coverage } from '../../contract/answer'
import { count } from '../../contract/wording'
import { spanOf, toRanges } from '../library/spans'
import type { ChatModel } from '../models/chat-model'
import { buildQuery } from '../search/query'
import type { Source } from '../search/sources'
import { type DocumentRecord, listDocuments } from '../store/documents'
import { evidenceTokens } from './budget'
import { gatherEvidence } from './evidence'
import type { Intent } from './intent'
import type { Plan } from './plan'
import type { Turn } from './turn'

const NAMED_FLAWS = 2

async function writerFor(turn: Turn): Promise<ChatModel | null> {
  if (turn.mode === 'quote') return null
  const choice = await turn.services.models.chat()
  if (!choice.model) turn.notices.push(choice.advice)
  return choice.model
}

/** "Not found" means little if part of a document could not be read, so the answer says so. */
function unreadParts(searched: readonly DocumentRecord[]): string[] {
  const flawed = searched.filter(({ warnings }) => warnings.length > 0)
  if (flawed.length > NAMED_FLAWS) return [`${count(flawed.length, 'document')} could not be read in full.`]
  return flawed.map(({ name, warnings }) => `${name}: ${warnings.join(' ')}`)
}

function coverageOf(
  turn: Turn,
  query: string,
  searched: readonly DocumentRecord[],
  given: readonly Source[],
): Coverage {
  const byDocument = Map.groupBy(given, (line) => line.docId)
  const read = searched.filter(({ id }) => byDocument.has(id))
  return {
    query,
    documentsSearched: searched.length,
    read: read.map(({ id, name, lineCount }) => ({
      docId: id,
      doc: name,
      lines: byDocument.get(id)?.length ?? 0,
      totalLines: lineCount,
    })),
    leftOut: turn.leftOut,
  }
}

/** Finds what the answer will rest on, and shows its best lines at once. */
export async function gather(turn: Turn, intent: Intent): Promise<Plan> {
  const { db } = turn.services
  const searched = listDocuments(db, turn.docIds)
  turn.emit({ type: 'step', step: 'search', label: `Searching ${count(searched.length, 'document')}` })
  turn.leftOut.push(...unreadParts(searched))
  const model = await writerFor(turn)
  const query = buildQuery(db, turn.docIds, turn.question, turn.history)
  const evidence = await gatherEvidence(turn, query, turn.docIds, model ? evidenceTokens(model) : 0)
  turn.emit({ type: 'evidence', spans: toRanges(evidence.best).map((range) => spanOf(db, range)) })
  return {
    ...evidence,
    intent,
    query,
    model,
    reading: 'passages',
    coverage: coverageOf(turn, query.text, searched, evidence.given),
  }
}
