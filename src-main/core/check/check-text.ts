import type { Checked } from '../../contract/answer'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { citer, type Judged } from '../evidence/cite'
import { unreadParts } from '../evidence/unread'
import type { SearchNeeds } from '../search/needs'
import { listDocuments } from '../store/catalogue'
import type { DocIds } from '../store/connection'
import type { Content } from '../text/document/document'
import { Checker, type CheckOptions } from './checker'
import { claimsNothing } from './prepare'
import { NO_CLAIM } from './verdict'

/** About 250 pages. */
const MOST_SENTENCES = 5000
/** Another program's citation markers are no part of what a sentence says. */
const FOREIGN_MARKER = / ?(?:\[\^?\d{1,3}(?:, ?\d{1,3}){0,9}\]|【[^【】]{0,30}†[^【】]{0,30}】)/g
const NOT_REACHED = {
  support: 'unchecked' as const,
  reason: 'not_reached' as const,
  note: notice('verdict.notReached'),
}

function draftOf({ blocks, lines }: Content): Checked {
  if (lines.length > MOST_SENTENCES)
    throw new PinciteError('file_too_large', notice('check.tooLong', { count: lines.length, limit: MOST_SENTENCES }))
  const sentences = lines.map(({ text, marks, cells }) => {
    const said = text.replace(FOREIGN_MARKER, '')
    return { text: said, ...(said === text && { marks }), cells, citations: [], ...NOT_REACHED }
  })
  return { blocks, sentences, citations: [], notices: [] }
}

/** Says of each sentence of a text whether the documents support it, and where. A stop keeps the verdicts so far. */
export async function checkText(
  needs: SearchNeeds,
  content: Content,
  docIds: DocIds,
  { signal, emit }: Caller,
  onSignals?: CheckOptions['onSignals'],
): Promise<Checked> {
  const draft = draftOf(content)
  emit({ type: 'draft', draft })
  const checker = new Checker(needs, { docIds, signal, onSignals })
  const { cite, citations } = citer(needs.db)
  const sentences = [...draft.sentences]
  const total = sentences.length
  try {
    for (const block of content.blocks) {
      for (const [i, { text, marks, cells }] of draft.sentences.slice(block.first - 1, block.last).entries()) {
        const n = block.first + i
        // Without a model nothing here waits, and a stop would never be heard.
        await new Promise(setImmediate)
        signal.throwIfAborted()
        emit({ type: 'progress', label: notice('step.checking', { count: total }), done: n - 1, total })
        const isExempt = block.isComment || claimsNothing(block, n, text)
        const judged: Judged = { text, marks, cells, ...(isExempt ? NO_CLAIM : await checker.check(text)) }
        const known = citations.length
        const sentence = cite(judged)
        sentences[n - 1] = sentence
        emit({ type: 'verdict', n, sentence, citations: citations.slice(known) })
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error
  }
  const stopped = sentences.some(({ reason }) => reason === 'not_reached') ? [notice('check.stopped')] : []
  const notices = [...stopped, ...checker.notices, ...unreadParts(listDocuments(needs.db, docIds))]
  return { blocks: content.blocks, sentences, citations, notices }
}
