const MB = 2 ** 20

export const MAX_FILE_BYTES = 500 * MB
export const MAX_PAGES = 10_000
/** For all that one file unpacks to, archives inside it included. */
export const MAX_UNPACKED_BYTES = 2000 * MB
export const MAX_MEMBERS = 10_000
/** An archive in an email in an archive is three deep. */
export const MAX_NESTING = 5
export const MAX_IMAGE_PIXELS = 250e6
