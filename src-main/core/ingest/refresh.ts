import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { log, traceOf } from '../base/log'
import { READER_VERSIONS } from '../formats/reader-versions'
import { listDocuments } from '../store/catalogue'
import { getContent, getPages } from '../store/content'
import { type DocumentRecord, getDocument } from '../store/documents'
import { ANALYSIS_VERSION } from '../text/analysis-version'
import type { Document } from '../text/document/document'
import { WORKERS } from '../workers/pool'
import { sideBySide } from '../workers/side-by-side'
import { REINDEX_JOB } from './jobs'
import type { ImportNeeds } from './needs'
import { writeOf } from './prepare'
import { replaceIndex, reread } from './reread'

const hasNewerReader = ({ format, readerTried }: DocumentRecord) => readerTried < READER_VERSIONS[format]

/** An earlier version of Pincite made its index. */
export const isStale = (record: DocumentRecord) => hasNewerReader(record) || record.analysisVersion < ANALYSIS_VERSION

const GAPS = /^(?:archive\.memberUnread|file\.pagesUnreadable)$/
const gapsIn = ({ warnings }: Pick<Document, 'warnings'>) => warnings.filter(({ code }) => GAPS.test(code))

/** The first reading may have had a password, or a language for OCR, that this one lacks. */
const noWorseThan = (record: DocumentRecord) => (document: Document) => {
  const gaps = gapsIn(document)
  if (gaps.length > gapsIn(record).length) throw new PinciteError('reader_failed', notice('several', { reason: gaps }))
}

async function analyseStoredLines(needs: ImportNeeds, record: DocumentRecord, signal: AbortSignal): Promise<void> {
  const { db, workers, config } = needs
  const { id, name, format, encoding, warnings, picturesWaiting, bytes, encodingChosen, readerVersion } = record
  const document = { ...getContent(db, id), pages: getPages(db, id), format, encoding, warnings, picturesWaiting }
  const indexed = await workers.run(
    REINDEX_JOB,
    { document: { ...document, paper: record.paper ?? undefined }, name },
    { signal, givingWay: { home: config.home, from: 0 } },
  )
  const write = writeOf(indexed, {
    id,
    name,
    bytes,
    encodingChosen,
    readerVersion,
    readerTried: READER_VERSIONS[format],
  })
  // The user may have had it read again meanwhile, and then these lines are no longer its own.
  await replaceIndex(needs, record, (same) => isStale(getDocument(same, id) ?? record) && write(same), signal)
}

/** A file that cannot be read again keeps its lines, and only what is made of them is renewed. */
async function refresh(needs: ImportNeeds, record: DocumentRecord, signal: AbortSignal): Promise<void> {
  const { home } = needs.config
  if (hasNewerReader(record)) {
    try {
      return await reread(
        needs,
        record,
        { givingWay: { home, from: 0 }, vet: noWorseThan(record) },
        { signal, emit() {} },
      )
    } catch (error) {
      if (!(error instanceof PinciteError)) throw error
      log(home, `a document was not read again: ${traceOf(error)}`)
    }
  }
  await analyseStoredLines(needs, record, signal)
}

/** Renews the indexes that an earlier version made. Each stays in use until its successor is whole. */
export async function refreshStale(needs: ImportNeeds, { signal, emit }: Caller): Promise<void> {
  const stale = listDocuments(needs.db).filter(isStale)
  let done = 0
  await sideBySide(WORKERS, stale, async ({ id }) => {
    signal.throwIfAborted()
    emit({ type: 'progress', label: notice('step.refreshing'), done: done++, total: stale.length })
    const record = getDocument(needs.db, id)
    if (record?.current && isStale(record)) await refresh(needs, record, signal)
  })
}
