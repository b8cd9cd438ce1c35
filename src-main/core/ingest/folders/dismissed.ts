import type { Db } from '../../store/connection'
import { dismiss, dismissedDocuments } from '../../store/folders'
import { sourceAt } from '../../store/sources'
import { contentIdOf } from '../file-identity'
import { type Present, sizeAndTime } from './survey'

/** Library format 1 kept no record of a removal, but for a file that it had read and had no document for. */
const wasRemovedInFormat1 = (db: Db, file: Present) =>
  file.known?.stamp === sizeAndTime(file) && !file.known.failed && !sourceAt(db, file.path)

/** The files that hold a document which the user has removed, whatever their name and date are now. */
export async function dismissedAmong(db: Db, files: readonly Present[]): Promise<Set<Present>> {
  for (const file of files.filter((one) => wasRemovedInFormat1(db, one))) {
    const id = await contentIdOf(file.path)
    if (id) dismiss(db, id, file.folder, file.bytes)
  }
  const bySize = Map.groupBy(dismissedDocuments(db), ({ bytes }) => bytes)
  const found = new Set<Present>()
  for (const file of files) {
    const suspects = bySize.get(file.bytes)
    const id = suspects && (await contentIdOf(file.path))
    if (suspects?.some(({ doc }) => doc === id)) found.add(file)
  }
  return found
}
