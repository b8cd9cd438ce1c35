import { setTimeout as sleep } from 'node:timers/promises'
import { PinciteError } from '../../contract/errors'
import { withoutHope } from '../formats/page-warnings'
import type { Caller, Services } from '../services'
import { listDocuments } from '../store/catalogue'
import { transaction } from '../store/connection'
import { type DocumentRecord, getDocument, giveUpOnPictures } from '../store/documents'
import { WORKERS } from '../workers/pool'
import { betweenQuestions, POLL_MS } from '../workers/right-of-way'
import { sideBySide } from '../workers/side-by-side'
import { prepareAgain } from './prepare'
import type { Manner } from './sources'
import { withStaging } from './staging'
import { rename } from './versions'

/** Reads a document anew from the library's copy. */
export function reread(services: Services, record: DocumentRecord, manner: Manner, caller: Caller): Promise<void> {
  const { db, config, broadcast } = services
  return withStaging(config.home, async (staging) => {
    const write = await prepareAgain(services, staging, record, manner, caller)
    const save = () =>
      transaction(db, () => {
        const present = getDocument(db, record.id)
        if (!present?.current) return
        write(db)
        if (present.name !== record.name) rename(db, record, present.name, present.named)
      })
    // Lines are numbered afresh, and a question that is under way would cite the wrong ones.
    while (!betweenQuestions(config.home, save)) await sleep(POLL_MS, undefined, { signal: caller.signal })
    broadcast({ type: 'library-changed' })
  })
}

/** Does the OCR that imports have put off. */
export async function readWaitingPictures(services: Services, { signal, emit }: Caller): Promise<void> {
  const { db, config } = services
  const waiting = listDocuments(db).filter(({ picturesWaiting }) => picturesWaiting)
  const manner = { givingWay: { home: config.home, from: 0 } }
  let done = 0
  await sideBySide(WORKERS, waiting, async ({ id }) => {
    signal.throwIfAborted()
    emit({ type: 'progress', label: 'Reading pictures', done: done++, total: waiting.length })
    const record = getDocument(db, id)
    if (!record?.picturesWaiting) return
    await reread(services, record, manner, { signal, emit() {} }).catch((error) => {
      if (!(error instanceof PinciteError)) throw error
      giveUpOnPictures(db, id, record.warnings.map(withoutHope))
    })
  })
}
