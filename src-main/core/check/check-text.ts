import type { Checked } from '../../contract/answer'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { cite, type Judged } from '../evidence/cite'
import { type EvidenceLine, keyOf, loadLines } from '../evidence/lines'
import { unreadParts } from '../evidence/unread'
import { findPassages } from '../search/find-passages'
import type { SearchNeeds } from '../search/needs'
import { buildQuery } from '../search/query'
import { listDocuments } from '../store/catalogue'
import type { DocIds } from '../store/connection'
import type { Content } from '../text/document/document'
import { onlyArranges } from './arranging'
import { type CheckSentence, checkerFor, checkTools } from './checker'

/** Up to this many lines, every one is a candidate. Beyond it, each sentence is searched for first. */
const READ_WHOLE_LINES = 1500
const PASSAGES_PER_SENTENCE = 10
/** Another program's citation markers are no part of what a sentence says. */
const FOREIGN_MARKER = / ?(?:\[\^?\d{1,3}(?:, ?\d{1,3}){0,9}\]|【[^【】]{0,30}†[^【】]{0,30}】)/g

async function sourcesFor(
  needs: SearchNeeds,
  text: string,
  docIds: DocIds,
  signal: AbortSignal,
): Promise<EvidenceLine[]> {
  const { db } = needs
  const { hits } = await findPassages(needs, buildQuery(db, docIds, text, []), docIds, PASSAGES_PER_SENTENCE, signal)
  const found = hits.flatMap((hit, rank) =>
    loadLines(db, hit.docId, hit.first, hit.last).map((line) => ({ ...line, relevance: 1 / (rank + 1) })),
  )
  const needed = found.flatMap((line) => line.needs.flatMap((n) => loadLines(db, line.docId, n, n)))
  return [...new Map([...needed, ...found].map((line) => [keyOf(line), line])).values()]
}

/** Says of each sentence of a text whether the documents support it, and where. */
export async function checkText(
  needs: SearchNeeds,
  content: Content,
  docIds: DocIds,
  { signal, emit }: Caller,
): Promise<Checked> {
  const { db } = needs
  const documents = listDocuments(db, docIds)
  const tools = checkTools(needs)
  const isSmall = documents.reduce((sum, { lineCount }) => sum + lineCount, 0) <= READ_WHOLE_LINES
  const check: CheckSentence = isSmall
    ? checkerFor(
        documents.flatMap(({ id }) => loadLines(db, id)),
        '',
        tools,
      )
    : async (text) => checkerFor(await sourcesFor(needs, text, docIds, signal), '', tools)(text)

  const judged: Judged[] = []
  for (const block of content.blocks) {
    for (const { n, text, marks, cells } of content.lines.slice(block.first - 1, block.last)) {
      signal.throwIfAborted()
      emit({
        type: 'progress',
        label: notice('step.checking', { count: content.lines.length }),
        done: n - 1,
        total: content.lines.length,
      })
      const said = text.replace(FOREIGN_MARKER, '')
      const verdict = onlyArranges(block, n, said) ? { support: 'unchecked' as const, lines: [] } : await check(said)
      judged.push({ text: said, ...(said === text && { marks }), cells, ...verdict })
    }
  }
  return { ...cite(db, judged), blocks: content.blocks, notices: unreadParts(documents) }
}
