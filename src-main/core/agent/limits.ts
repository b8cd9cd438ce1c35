const MB = 2 ** 20

/** For all the files of one message. */
export const MAX_UPLOAD_BYTES = 150 * MB
/** Base64 takes a third more, and some clients wrap it into lines. */
export const MAX_BODY_BYTES = 210 * MB
/** For all of a request but its files: text, metadata and names. It is saved with the task at every step. */
export const MAX_ENVELOPE_BYTES = 500_000
/** Large requests that may be arriving at once. They wait on the disk. */
export const MAX_UPLOADS_AT_ONCE = 32
export const MAX_ID_CHARS = 200
export const TURNS_AT_ONCE = 4
export const MAX_OPEN_TASKS = 100
/** For the files of all open tasks, which wait in memory. */
export const MAX_WAITING_BYTES = 450 * MB
export const MAX_WEBHOOKS_PER_TASK = 10
