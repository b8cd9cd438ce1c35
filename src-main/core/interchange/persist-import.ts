import { z } from 'zod'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'

// A Python LlamaIndex docstore holds overlapping chunks, not files. The text of each file is put together from them.

const MAX_PAGE = 10_000
/** Without offsets, a shorter run that ends one chunk and starts the next is chance. */
const OVERLAP = { least: 12, most: 8000 }

const Link = z.object({ node_id: z.string() }).optional().catch(undefined)
const Node = z.object({
  id_: z.string(),
  text: z.string().nullish(),
  text_resource: z.object({ text: z.string().nullish() }).nullish(),
  metadata: z.record(z.string(), z.unknown()).default({}),
  relationships: z.object({ 1: Link, 4: Link }).default({}),
  start_char_idx: z.number().nullish(),
  end_char_idx: z.number().nullish(),
})
type Node = z.infer<typeof Node>
const Docstore = z.object({
  'docstore/data': z.record(z.string(), z.object({ __type__: z.string(), __data__: z.unknown() })),
})

const textOf = (node: Node) => node.text ?? node.text_resource?.text ?? ''
const sourceOf = (node: Node) => node.relationships[1]?.node_id ?? node.id_
const fileOf = ({ metadata, ...node }: Node) =>
  String(metadata.file_path ?? metadata.file_name ?? metadata.filename ?? sourceOf({ metadata, ...node }))

function overlapOf(before: Node, after: Node): number {
  const a = textOf(before)
  const b = textOf(after)
  // Python counts code points.
  const stated =
    typeof before.end_char_idx === 'number' && typeof after.start_char_idx === 'number'
      ? before.end_char_idx - after.start_char_idx
      : 0
  const shared = [...b].slice(0, Math.max(0, stated)).join('')
  if (shared && a.endsWith(shared)) return shared.length
  for (let length = Math.min(a.length, b.length, OVERLAP.most); length >= OVERLAP.least; length--)
    if (a.endsWith(b.slice(0, length))) return length
  return 0
}

/** One source document's chunks as its text. */
function joined(chunks: readonly Node[]): string {
  return chunks
    .map((chunk, i) => {
      const before = chunks[i - 1]
      const overlap = before ? overlapOf(before, chunk) : 0
      const runsOn =
        before && typeof chunk.start_char_idx === 'number' && chunk.start_char_idx - (before.end_char_idx ?? 0) === 1
      return overlap > 0 || !before ? textOf(chunk).slice(overlap) : (runsOn ? ' ' : '\n\n') + textOf(chunk)
    })
    .join('')
    .replaceAll('\f', '\n')
}

/** Form feeds divide the pages. A page whose label is a number stands at that number, where the order allows. */
function fileText(nodes: readonly Node[]): string {
  const labelOf = ({ metadata }: Node) => metadata.page ?? metadata.page_label
  const parts = [...Map.groupBy(nodes, (node) => `${sourceOf(node)} ${labelOf(node)}`).values()]
  if (nodes.every((node) => labelOf(node) === undefined)) return parts.map(joined).join('\n\n')
  let page = 0
  return parts
    .map((chunks) => {
      const label = Number(chunks[0] && labelOf(chunks[0]))
      const skipped = Number.isInteger(label) && label > page && label <= MAX_PAGE ? label - page - 1 : 0
      page += skipped + 1
      return `${'\f'.repeat(skipped)}${joined(chunks)}\n\f`
    })
    .join('')
}

function nodesIn(json: string): Node[] {
  try {
    const entries = Object.values(Docstore.parse(JSON.parse(json))['docstore/data'])
    const nodes = entries
      .filter(({ __type__ }) => __type__ === '1' || __type__ === '4')
      .map(({ __data__ }) => Node.parse(typeof __data__ === 'string' ? JSON.parse(__data__) : __data__))
    // A whole document, or a larger chunk, may be stored beside the pieces that it was cut into.
    const wholes = new Set(
      nodes.flatMap(({ id_, relationships }) =>
        [relationships[1]?.node_id, relationships[4]?.node_id].filter((id) => id !== id_),
      ),
    )
    return nodes.filter((node) => textOf(node).trim() && !wholes.has(node.id_))
  } catch {
    throw new PinciteError('file_corrupt', notice('index.damaged'))
  }
}

export function filesInDocstore(json: string): { name: string; text: string }[] {
  const nodes = nodesIn(json)
  if (nodes.length === 0) throw new PinciteError('file_empty', notice('index.noText'))
  return [...Map.groupBy(nodes, fileOf)].map(([path, own]) => ({
    name: path.split(/[\\/]/).at(-1) || 'Imported',
    text: fileText(own),
  }))
}
