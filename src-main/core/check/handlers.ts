import { resolve } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import { resolveScope } from '../library/scope'
import { fileAt, readSource } from '../library/sources'
import type { Caller, Handlers, Services } from '../services'
import { listDocuments } from '../store/catalogue'
import { asQuestion } from '../workers/right-of-way'

async function readDraft(services: Services, file: string, caller: Caller) {
  try {
    return await readSource(services, 'read', await fileAt(resolve(file)), {}, caller)
  } catch (error) {
    const { code, message } = toProblem(error)
    throw new PinciteError(code, `${file}: ${message}`)
  }
}

export const checkHandlers = {
  async check(services, { text, file, ...scope }, caller) {
    const docIds = resolveScope(services.db, scope)
    if (listDocuments(services.db, docIds).length === 0)
      throw new PinciteError('not_found', 'There are no documents to check against. Add some first.')
    const [{ checkText }, { readMarkdown }] = await Promise.all([import('./check-text'), import('../formats/markdown')])
    const content = file === undefined ? readMarkdown(text ?? '') : await readDraft(services, file, caller)
    return asQuestion(services.config.home, () => checkText(services, content, docIds, caller))
  },
} satisfies Partial<Handlers>
