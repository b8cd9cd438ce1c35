import fs from 'stubborn-fs'

const RETRY_FOR_MS = 5000

/** A rename that waits for Windows, where a virus scanner or the search indexer holds each new file for a moment. */
export const moveFile = (from: string, to: string): void => fs.retry.renameSync({ timeout: RETRY_FOR_MS })(from, to)
