import { basename, resolve } from 'node:path'
import { PinciteError } from '../../contract/errors'
import type { Attachment } from '../../contract/library'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { importBytes } from './import'
import type { Upload } from './incoming'
import type { ImportNeeds } from './needs'
import { addPaths } from './queue'

/** Imports the files that came with a message. Throws, naming the file, only if none of them can be read. */
export async function importAttachments(
  needs: ImportNeeds,
  attachments: readonly (Attachment | Upload)[],
  caller: Caller,
) {
  const paths = attachments.flatMap((attachment) => ('path' in attachment ? [resolve(attachment.path)] : []))
  const results = paths.length > 0 ? await addPaths(needs, paths, { isUrgent: true }, caller) : []
  for (const file of attachments.filter((attachment) => 'name' in attachment)) {
    const upload = 'bytes' in file ? file : { name: file.name, bytes: Buffer.from(file.base64, 'base64') }
    results.push(await importBytes(needs, upload, caller))
  }
  caller.signal.throwIfAborted()
  const failed = results.filter((result) => 'error' in result)
  const problems = failed.map(({ path, error }) => notice('about', { name: basename(path), reason: error.message }))
  if (failed[0] && failed.length === results.length)
    throw new PinciteError(failed[0].error.code, notice('several', { reason: problems }))
  return { docIds: results.flatMap((result) => ('docId' in result ? [result.docId] : [])), problems }
}
