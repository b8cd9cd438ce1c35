import { resolve } from 'node:path'
import { PinciteError, toProblem } from '../../contract/errors'
import { readSource, sourceAt } from '../library/import'
import { resolveScope } from '../library/scope'
import type { Caller, Handlers, Services } from '../services'
import { hasDocuments } from '../store/documents'

async function readDraft(services: Services, file: string, caller: Caller) {
  try {
    return await readSource(services, await sourceAt(resolve(file)), {}, caller)
  } catch (error) {
    const { code, message } = toProblem(error)
    throw new PinciteError(code, `${file}: ${message}`)
  }
}

export const checkHandlers = {
  async check(services, { text, file, ...scope }, caller) {
    const docIds = resolveScope(services.db, scope)
    if (!hasDocuments(services.db, docIds))
      throw new PinciteError('not_found', 'There are no documents to check against. Add some first.')
    const [{ checkText }, { readMarkdown }] = await Promise.all([import('./check-text'), import('../formats/markdown')])
    const content = file === undefined ? readMarkdown(text ?? '') : await readDraft(services, file, caller)
    return services.indexer.givingWayTo(checkText(services, content, docIds, caller))
  },
} satisfies Partial<Handlers>
