import { count } from '../../contract/wording'
import type { DocumentRecord } from '../store/documents'

const NAMED_DOCUMENTS = 2

/** "Not found" means little if part of a document could not be read, so every answer and check says so. */
export function unreadParts(documents: readonly DocumentRecord[]): string[] {
  const flawed = documents.filter(({ warnings }) => warnings.length > 0)
  if (flawed.length > NAMED_DOCUMENTS) return [`${count(flawed.length, 'document')} were read by OCR, or not in full.`]
  return flawed.map(({ name, warnings }) => `${name}: ${warnings.join(' ')}`)
}
