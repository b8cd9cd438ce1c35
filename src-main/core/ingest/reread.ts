import { setTimeout as sleep } from 'node:timers/promises'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Caller } from '../base/calls'
import { asUnreadable } from '../formats/page-warnings'
import { listDocuments } from '../store/catalogue'
import { transaction } from '../store/connection'
import { type DocumentRecord, getDocument, giveUpOnPictures } from '../store/documents'
import { outdateCellsOf } from '../store/table-cells'
import { WORKERS } from '../workers/pool'
import { betweenQuestions, POLL_MS } from '../workers/right-of-way'
import { sideBySide } from '../workers/side-by-side'
import type { ReadSettings } from './incoming'
import type { ImportNeeds } from './needs'
import { prepareAgain, type Write } from './prepare'
import { withStaging } from './staging'
import { rename } from './versions'

/** Puts a new index in the place of a document's present one. */
export async function replaceIndex(
  { db, config, broadcast }: ImportNeeds,
  record: DocumentRecord,
  write: Write,
  signal: AbortSignal,
): Promise<void> {
  const save = () =>
    transaction(db, () => {
      const present = getDocument(db, record.id)
      if (!present?.current) return
      write(db)
      if (present.name !== record.name) rename(db, record, present.name, present.named)
    })
  // Lines are numbered afresh, and a question that is under way would cite the wrong ones.
  while (!betweenQuestions(config.home, save)) await sleep(POLL_MS, undefined, { signal })
  broadcast({ type: 'library-changed' })
}

/** Reads a document anew from the library's copy. */
export const reread = (needs: ImportNeeds, record: DocumentRecord, settings: ReadSettings, caller: Caller) =>
  withStaging(needs.config.home, async (staging) => {
    const write = await prepareAgain(needs, staging, record, settings, caller)
    const writeAndOutdate: Write = (db) => {
      write(db)
      outdateCellsOf(db, record.id)
    }
    await replaceIndex(needs, record, writeAndOutdate, caller.signal)
  })

/** Does the OCR that imports have put off. */
export async function readWaitingPictures(needs: ImportNeeds, { signal, emit }: Caller): Promise<void> {
  const { db, config } = needs
  const waiting = listDocuments(db).filter(({ picturesWaiting }) => picturesWaiting)
  const settings = { givingWay: { home: config.home, from: 0 } }
  let done = 0
  await sideBySide(WORKERS, waiting, async ({ id }) => {
    signal.throwIfAborted()
    emit({ type: 'progress', label: notice('step.pictures'), done: done++, total: waiting.length })
    const record = getDocument(db, id)
    if (!record?.picturesWaiting) return
    await reread(needs, record, settings, { signal, emit() {} }).catch((error) => {
      if (!(error instanceof PinciteError)) throw error
      giveUpOnPictures(db, id, record.warnings.map(asUnreadable))
    })
  })
}
