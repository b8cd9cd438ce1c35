export const MAX_FILE_BYTES = 500 * 1024 * 1024
export const MAX_PAGES = 10_000
/** A reader that reports no progress for this long is taken to hang. */
export const READER_STALL_MS = 300_000
