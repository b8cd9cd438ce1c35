import { notice } from '../../contract/notice'
import { importAttachments } from '../ingest/attachments'
import { embedIfQuick } from '../ingest/embed-passages'
import { successorOf } from '../store/successions'
import type { Asking } from './asking'
import { joinTrails, type Trail } from './trail'

/** Imports the files that came with a message. The message that comes back is about them. */
export async function attach(asking: Asking): Promise<{ asking: Asking; trail: Trail; count: number }> {
  const { needs, attachments } = asking
  asking.emit({ type: 'step', step: 'attach', label: notice('step.reading', { count: attachments.length }) })
  const { docIds: attached, problems } = await importAttachments(needs, attachments, asking)
  // The search that follows says so if the embedder fails.
  await embedIfQuick(needs, attached, asking.signal).catch(() => asking.signal.throwIfAborted())
  // An attached file may be the next version of a document in the scope.
  const earlier = asking.docIds?.filter((id) => !attached.includes(successorOf(needs.db, id) ?? id)) ?? []
  const docIds = [...new Set([...earlier, ...attached])]
  asking.onScope(docIds)
  return { asking: { ...asking, docIds }, trail: joinTrails({ leftOut: problems }), count: attached.length }
}
