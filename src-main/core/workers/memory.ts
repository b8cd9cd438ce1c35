import { totalmem } from 'node:os'

const MB = 2 ** 20
/** Workbooks and archives are packed tightly, and take a hundred times their size to read. */
const ALLOWANCE = { base: 700 * MB, perFileByte: 200, shareOfMachine: 0.5 }
/** Drawing a page and reading it by OCR cost the same however small the file is. */
export const MEMORY_FOR_PAGES = 1300 * MB

/** Native libraries keep what they have used, so a worker that a file has left larger than this is replaced. */
export const MOST_KEPT_BYTES = 420 * MB

/** What a worker prints as it ends for want of memory. V8 says the same when its own heap is full. */
export const OUT_OF_MEMORY = 'out of memory'

/** The most that a worker may hold while it reads a file of this size. */
export const memoryFor = (fileBytes: number) =>
  ALLOWANCE.base + Math.min(ALLOWANCE.perFileByte * fileBytes, ALLOWANCE.shareOfMachine * totalmem())
