import { randomBytes } from 'node:crypto'
import { resolve } from 'node:path'
import { failureOfFile, PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller, Handlers } from '../base/calls'
import { fileAt, readIncoming } from '../ingest/incoming'
import { READ_JOB } from '../ingest/jobs'
import type { ReadNeeds } from '../ingest/needs'
import { resolveScope } from '../library/scope'
import type { SearchNeeds } from '../search/needs'
import { listDocuments } from '../store/catalogue'
import { saveCheck } from '../store/drafts'
import type { Content } from '../text/document/document'
import { asQuestion } from '../workers/right-of-way'

/** A larger file is mostly pictures. Its comments go on a plain copy of its text. */
const MOST_KEPT_BYTES = 50e6

const WORD_BODY = 'word/document.xml'

type Draft = { content: Content; title: string; original: Buffer | null }

async function readDraft(needs: ReadNeeds, path: string, caller: Caller): Promise<Draft> {
  try {
    const file = await fileAt(resolve(path))
    const content = await readIncoming(needs, READ_JOB, file, {}, caller)
    const isKept = content.format === 'word' && file.bytes.length <= MOST_KEPT_BYTES && file.bytes.includes(WORD_BODY)
    return { content, title: file.name, original: isKept ? file.bytes : null }
  } catch (error) {
    throw failureOfFile(path, error)
  }
}

async function typedDraft(text: string): Promise<Draft> {
  const content = (await import('../formats/markdown')).readMarkdown(text)
  return { content, title: content.lines[0]?.text ?? text, original: null }
}

export const checkHandlers = {
  async check(needs, { text, file, save, ...scope }, caller) {
    const docIds = resolveScope(needs.db, scope)
    if (listDocuments(needs.db, docIds).length === 0)
      throw new PinciteError('not_found', notice('library.nothingToCheck'))
    const { checkText } = await import('./check-text')
    const { content, ...draft } =
      file === undefined ? await typedDraft(text ?? '') : await readDraft(needs, file, caller)
    const checked = await asQuestion(needs.config.home, () => checkText(needs, content, docIds, caller))
    if (!save) {
      caller.signal.throwIfAborted()
      return checked
    }
    const chat = randomBytes(4).toString('hex')
    saveCheck(needs.db, { ...draft, chat, docIds }, checked)
    return { chat, ...checked }
  },
} satisfies Handlers<ReadNeeds & SearchNeeds>
