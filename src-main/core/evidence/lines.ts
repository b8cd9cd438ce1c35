import type { Block } from '../../contract/document'
import type { Db } from '../store/connection'
import { getBlocks, getLines } from '../store/content'
import { getDocument } from '../store/documents'

/** A stored line, with what is needed to judge it as evidence. */
export type EvidenceLine = {
  docId: string
  n: number
  text: string
  cells?: string[]
  kind: Block['kind']
  /** The document's title and file name. */
  title: string
  name: string
  section: string | null
  /** The first line of its block. */
  blockStart: number
  /** The lines needed to read it. */
  needs: number[]
}

export const keyOf = ({ docId, n }: Pick<EvidenceLine, 'docId' | 'n'>) => `${docId}:${n}`

/** Running headers and footers are no evidence, and are left out. */
export function loadLines(db: Db, docId: string, first = 1, last?: number): EvidenceLine[] {
  const { title = '', name = '' } = getDocument(db, docId) ?? {}
  const lines = getLines(db, docId, first, last)
  const offset = lines[0]?.n ?? 1
  return getBlocks(db, docId, first, last)
    .filter((block) => block.kind !== 'furniture')
    .flatMap(({ kind, section, needs, ...block }) =>
      lines.slice(Math.max(0, block.first - offset), block.last - offset + 1).map(({ n, text, cells }) => ({
        docId,
        n,
        text,
        cells,
        kind,
        title,
        name,
        section,
        blockStart: block.first,
        needs: needs.filter((need) => need < n),
      })),
    )
}
