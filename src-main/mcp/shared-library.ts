import { PinciteError } from '../contract/errors'
import type { Listed } from '../contract/library'
import type { Call } from '../contract/methods'

export type SharedLibrary = {
  list(): Promise<Listed[]>
  /** The documents to pass to the core: those named, or all that are shared. None means the whole library. */
  scope(docs?: readonly string[]): Promise<string[]>
}

/** The whole library, or the part of it that is in these collections. */
export function sharedLibrary(call: Call, collections: readonly string[]): SharedLibrary {
  const isShared = (document: Listed) =>
    collections.length === 0 || collections.some((name) => document.collections.includes(name))
  const list = async () => (await call('library.list', {})).filter(isShared)

  async function scope(docs: readonly string[] = []): Promise<string[]> {
    if (collections.length === 0) return [...docs]
    const shared = await list()
    const missing = collections.find((name) => !shared.some((document) => document.collections.includes(name)))
    if (missing !== undefined) throw new PinciteError('not_found', `The library has no collection "${missing}".`)
    if (docs.length === 0) return shared.map(({ docId }) => docId)
    return docs.map((reference) => {
      const [only, ...others] = shared.filter(({ docId, doc }) => reference === docId || reference === doc)
      if (!only) throw new PinciteError('not_found', `The library has no document "${reference}".`)
      if (others.length > 0)
        throw new PinciteError('ambiguous_document', `"${reference}" names several documents. Give an id.`)
      return only.docId
    })
  }

  return { list, scope }
}
