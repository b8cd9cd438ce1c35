import type { Caller } from '../base/calls'
import type { ReadOptions, ReadRequest } from '../formats/reading'
import type { Document } from '../text/document/document'
import type { GivingWay, Job } from '../workers/job'
import { fileNameOf, sight } from './file-identity'
import { readUserFile } from './files'
import type { ReadNeeds } from './needs'

/** A file that came without a path. With `session`, it belongs to that session of another agent. */
export type Upload = { bytes: Buffer; name: string; session?: string }
/** A file's bytes. `path` is null when they came without one. */
export type IncomingFile = Upload & { path: string | null; fileId?: string | null }

/** How a file is read, and how that fits in with other work. */
export type ReadSettings = ReadOptions & {
  mayPutOffOcr?: boolean
  givingWay?: GivingWay
  /** Throws if what was read is not to be kept. */
  vet?(document: Document): void
}

export const fileAt = async (path: string): Promise<IncomingFile> => ({
  bytes: await readUserFile(path),
  name: fileNameOf(path),
  path,
  fileId: (await sight(path))?.fileId,
})

export function readIncoming<Output>(
  { workers, config }: ReadNeeds,
  job: Job<ReadRequest, Output>,
  { bytes, name, path }: IncomingFile,
  { password, encoding, mayPutOffOcr, givingWay }: ReadSettings,
  { signal, emit }: Caller,
) {
  const onPages = (pagesDone: number, pageCount: number | null) =>
    emit({ type: 'reading', path: path ?? name, pagesDone, pageCount })
  onPages(0, null)
  const request = { bytes, name, password, encoding, mayPutOffOcr, ocrFolders: config.ocrFolders }
  return workers.run(job, request, { signal, onPages, givingWay })
}
