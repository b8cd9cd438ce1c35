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
import { asQuestion } from '../workers/right-of-way'

async function readDraft(needs: ReadNeeds, file: string, caller: Caller) {
  try {
    return await readIncoming(needs, READ_JOB, await fileAt(resolve(file)), {}, caller)
  } catch (error) {
    throw failureOfFile(file, error)
  }
}

export const checkHandlers = {
  async check(needs, { text, file, ...scope }, caller) {
    const docIds = resolveScope(needs.db, scope)
    if (listDocuments(needs.db, docIds).length === 0)
      throw new PinciteError('not_found', notice('library.nothingToCheck'))
    const [{ checkText }, { readMarkdown }] = await Promise.all([import('./check-text'), import('../formats/markdown')])
    const content = file === undefined ? readMarkdown(text ?? '') : await readDraft(needs, file, caller)
    return asQuestion(needs.config.home, () => checkText(needs, content, docIds, caller))
  },
} satisfies Handlers<ReadNeeds & SearchNeeds>
