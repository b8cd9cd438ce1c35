import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import { listDocuments } from '../store/catalogue'
import type { Db } from '../store/connection'
import { getPageLabel } from '../store/content'
import type { DocumentRecord } from '../store/documents'
import { getPassages, passageIds, type StoredPassage } from '../store/passages'
import { getVector } from '../store/vectors'

// The files of Python LlamaIndex's `storage_context.persist`. LlamaIndex.TS writes another layout, which Python cannot load.

const NODE_TYPE = { text: '1', document: '4' }
const RELATION = { source: '1', previous: '2', next: '3' }
const BOOKKEEPING = ['file_name', 'page', 'page_label', 'first_line', 'last_line']

type Entries = Iterable<[key: string, value: unknown]>

/** A JSON object of objects, in pieces, because a large library's would not fit in one string. */
function* jsonOf(collections: Record<string, Entries>): Generator<string> {
  yield '{'
  for (const [i, [name, entries]] of Object.entries(collections).entries()) {
    yield `${i > 0 ? ',' : ''}${JSON.stringify(name)}:{`
    let comma = ''
    for (const [key, value] of entries) {
      yield `${comma}${JSON.stringify(key)}:${JSON.stringify(value)}`
      comma = ','
    }
    yield '}'
  }
  yield '}'
}

function metadataOf(db: Db, { name }: DocumentRecord, { docId, title, context, page, first, last }: StoredPassage) {
  const paging = page === null ? {} : { page, page_label: getPageLabel(db, docId, page) ?? String(page) }
  return { file_name: name, title, context, ...paging, first_line: first, last_line: last }
}

function nodeOf({ id, docId, text, previous, next }: StoredPassage, metadata: object) {
  const link = (to: string | number, type: string) => ({
    node_id: String(to),
    node_type: type,
    metadata: {},
    hash: null,
    class_name: 'RelatedNodeInfo',
  })
  const relationships = {
    [RELATION.source]: link(docId, NODE_TYPE.document),
    ...(previous !== null && { [RELATION.previous]: link(previous, NODE_TYPE.text) }),
    ...(next !== null && { [RELATION.next]: link(next, NODE_TYPE.text) }),
  }
  const data = {
    id_: String(id),
    embedding: null,
    text,
    metadata,
    relationships,
    excluded_embed_metadata_keys: BOOKKEEPING,
    excluded_llm_metadata_keys: BOOKKEEPING.slice(3),
    start_char_idx: null,
    end_char_idx: null,
    class_name: 'TextNode',
  }
  return { __type__: NODE_TYPE.text, __data__: data }
}

export async function exportIndex(
  db: Db,
  folder: string,
  embedder: string | null,
): Promise<{ nodes: number; vectors: number }> {
  const documents = listDocuments(db).map((record) => ({ record, ids: passageIds(db, record.id) }))
  const all = documents.flatMap(({ ids }) => ids)
  const vectorOf = (id: number) => (embedder ? getVector(db, embedder, id) : null)
  const embedded = new Set(all.filter(vectorOf))
  function* each(entryOf: (passage: StoredPassage, metadata: object) => unknown, only?: ReadonlySet<number>): Entries {
    for (const { record, ids } of documents)
      for (const passage of getPassages(
        db,
        ids.filter((id) => only?.has(id) ?? true),
      ))
        yield [String(passage.id), entryOf(passage, metadataOf(db, record, passage))]
  }
  const index = {
    index_id: 'pincite',
    summary: null,
    nodes_dict: Object.fromEntries([...embedded].map((id) => [id, String(id)])),
    doc_id_dict: {},
    embeddings_dict: {},
  }
  const files: Record<string, Record<string, Entries>> = {
    'docstore.json': {
      'docstore/data': each(nodeOf),
      'docstore/metadata': each(({ text, docId }) => ({
        doc_hash: createHash('sha256').update(text).digest('hex'),
        ref_doc_id: docId,
      })),
      'docstore/ref_doc_info': documents.map(({ record, ids }) => [
        record.id,
        { node_ids: ids.map(String), metadata: { file_name: record.name } },
      ]),
    },
    'default__vector_store.json': {
      embedding_dict: each(({ id }) => vectorOf(id)?.map((value) => Number(value.toPrecision(7))), embedded),
      text_id_to_ref_doc_id: each(({ docId }) => docId, embedded),
      metadata_dict: each(
        ({ docId }, metadata) => ({ ...metadata, _node_type: 'TextNode', ref_doc_id: docId }),
        embedded,
      ),
    },
    'index_store.json': {
      'index_store/data': [['pincite', { __type__: 'vector_store', __data__: JSON.stringify(index) }]],
    },
    'graph_store.json': { graph_dict: [] },
    'image__vector_store.json': { embedding_dict: [], text_id_to_ref_doc_id: [], metadata_dict: [] },
  }
  if (Object.keys(files).some((name) => existsSync(join(folder, name))))
    throw new PinciteError('file_denied', notice('index.exists', { path: folder }))
  await mkdir(folder, { recursive: true })
  // Python reads these in the system's encoding, so they are kept to ASCII.
  const ascii = (piece: string) =>
    piece.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  for (const [name, collections] of Object.entries(files))
    await writeFile(join(folder, name), jsonOf(collections).map(ascii))
  return { nodes: all.length, vectors: embedded.size }
}
