import type { Listed } from '../../src-main/contract/library'
import { useLibrary } from './library'

const cache = new WeakMap<readonly Listed[], Map<string, string>>()

const foldersOf = ({ path }: Listed) => path?.split(/[\\/]/).slice(0, -1).reverse() ?? []

/** The nearest folder in which each differs from its namesakes, or else the start of its id. */
function toldApart(namesakes: readonly Listed[]): [string, string][] {
  const folders = namesakes.map(foldersOf)
  const depths = Array.from({ length: Math.max(...folders.map(({ length }) => length)) }, (_, i) => i)
  const differing = depths.filter((depth) => new Set(folders.map((own) => own[depth])).size > 1)
  const upTo = (count: number) =>
    folders.map((own) =>
      differing
        .slice(0, count)
        .flatMap((depth) => own[depth] ?? [])
        .reverse()
        .join('/'),
    )
  const marks = differing.map((_, i) => upTo(i + 1)).find((all) => new Set(all).size === all.length)
  return namesakes.map(({ docId, doc }, i) => [docId, `${marks?.[i] || docId.slice(0, 4)}/${doc}`])
}

/** Each document's present name. Files of one name have a folder's name in front, where a narrow pane still shows it. */
export function labelsOf(documents: readonly Listed[] | null): ReadonlyMap<string, string> {
  if (!documents) return new Map()
  const labels =
    cache.get(documents) ??
    new Map(
      [...Map.groupBy(documents, ({ doc }) => doc).values()].flatMap((namesakes) =>
        namesakes.length > 1 ? toldApart(namesakes) : namesakes.map(({ docId, doc }): [string, string] => [docId, doc]),
      ),
    )
  cache.set(documents, labels)
  return labels
}

type Named = { docId: string; doc: string }

export const labelOf = ({ docId, doc }: Named) => labelsOf(useLibrary.getState().documents).get(docId) ?? doc

export const useLabel = ({ docId, doc }: Named) => useLibrary(({ documents }) => labelsOf(documents).get(docId) ?? doc)
