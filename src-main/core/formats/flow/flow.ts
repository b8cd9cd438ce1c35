import type { DraftBlock } from '../../text/document/document'

/** A file inside a document, which is read once the text around it has been. */
export type Embedded = { kind: 'picture' | 'document'; name: string; read(): Promise<Buffer> }

/** A block, or the place of an embedded file. */
export type FlowBlock = DraftBlock & { embedded?: Embedded }

export const placeOf = (embedded: Embedded): FlowBlock => ({ kind: 'paragraph', lines: [], embedded })
