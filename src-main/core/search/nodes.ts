import { type BaseNode, NodeRelationship, ObjectType, TextNode } from 'llamaindex'
import type { StoredPassage } from '../store/passages'
import type { Language } from '../text/language/detect'

export type PassageMetadata = {
  docId: string
  title: string
  context: string
  page: number | null
  first: number
  last: number
  language: Language
}
export type PassageNode = TextNode<PassageMetadata>

/** A passage as a LlamaIndex node. Models see its title and headings with its text, and none of its bookkeeping. */
export function toNode({ id, text, previous, next, ...metadata }: StoredPassage): PassageNode {
  const link = (nodeId: string | number, nodeType: ObjectType) => ({ nodeId: String(nodeId), nodeType, metadata })
  const hidden = ['docId', 'page', 'first', 'last', 'language', ...(metadata.context ? [] : ['context'])]
  return new TextNode({
    id_: String(id),
    text,
    metadata,
    excludedEmbedMetadataKeys: hidden,
    excludedLlmMetadataKeys: hidden,
    relationships: {
      [NodeRelationship.SOURCE]: link(metadata.docId, ObjectType.DOCUMENT),
      ...(previous !== null && { [NodeRelationship.PREVIOUS]: link(previous, ObjectType.TEXT) }),
      ...(next !== null && { [NodeRelationship.NEXT]: link(next, ObjectType.TEXT) }),
    },
  })
}

export const passageId = (node: BaseNode) => Number(node.id_)
