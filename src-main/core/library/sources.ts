import type { ReadOptions } from '../formats/reading'
import type { Caller, Services } from '../services'
import type { GivingWay } from '../workers/worker-process'
import { fileNameOf, sight } from './file-identity'
import { readUserFile } from './files'

/** A file that came without a path. With `session`, it belongs to that session of another agent. */
export type Upload = { bytes: Buffer; name: string; session?: string }
/** A file's bytes. `path` is null when they came without one. */
export type Source = Upload & { path: string | null; fileId?: string | null }

/** How a file is read, and how that fits in with other work. */
export type Manner = ReadOptions & { mayPutOffOcr?: boolean; givingWay?: GivingWay }

export const fileAt = async (path: string): Promise<Source> => ({
  bytes: await readUserFile(path),
  name: fileNameOf(path),
  path,
  fileId: (await sight(path))?.fileId,
})

export function readSource<J extends 'read' | 'index'>(
  { workers, config }: Services,
  job: J,
  { bytes, name, path }: Source,
  { password, encoding, mayPutOffOcr, givingWay }: Manner,
  { signal, emit }: Caller,
) {
  const onPages = (pagesDone: number, pageCount: number | null) =>
    emit({ type: 'reading', path: path ?? name, pagesDone, pageCount })
  onPages(0, null)
  const request = { bytes, name, password, encoding, mayPutOffOcr, ocrFolders: config.ocrFolders }
  return workers.run(job, request, { signal, onPages, givingWay })
}
