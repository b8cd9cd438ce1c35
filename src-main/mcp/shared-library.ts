import type { EnglishCall } from '../contract/english-call'
import { PinciteError } from '../contract/errors'
import type { Listed } from '../contract/library'
import { notice, verbatim } from '../contract/notice'
import type { InEnglish } from '../contract/words'

export type SharedLibrary = {
  list(): Promise<InEnglish<Listed>[]>
  /** The documents to pass to the core: those named, or all that are shared. None means the whole library. */
  scope(docs?: readonly string[]): Promise<string[]>
}

/** The whole library, or the part of it that is in these collections. */
export function sharedLibrary(call: EnglishCall, collections: readonly string[]): SharedLibrary {
  const isShared = (document: InEnglish<Listed>) =>
    collections.length === 0 || collections.some((name) => document.collections.includes(name))
  const list = async () => (await call('library.list', {})).filter(isShared)

  async function scope(docs: readonly string[] = []): Promise<string[]> {
    if (collections.length === 0) return [...docs]
    const shared = await list()
    const missing = collections.find((name) => !shared.some((document) => document.collections.includes(name)))
    if (missing !== undefined) throw new PinciteError('not_found', notice('library.noCollection', { name: missing }))
    if (docs.length === 0) return shared.map(({ docId }) => docId)
    return docs.map((reference) => {
      const [only, ...others] = shared.filter(({ docId, doc }) => reference === docId || reference === doc)
      if (!only) throw new PinciteError('not_found', notice('library.noDocument', { reference }))
      if (others.length > 0)
        throw new PinciteError('ambiguous_document', verbatim(`"${reference}" names several documents. Give an id.`))
      return only.docId
    })
  }

  return { list, scope }
}
