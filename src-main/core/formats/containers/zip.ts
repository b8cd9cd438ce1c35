import {
  configure,
  ERR_ENCRYPTED,
  ERR_INVALID_PASSWORD,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js'
import { failureOfFile, PinciteError, textOfError } from '../../../contract/errors'
import { notice } from '../../../contract/notice'
import { decodeText } from '../decode'
import { MAX_FILE_BYTES, MAX_MEMBERS, MAX_UNPACKED_BYTES, tooLarge } from '../limits'
import type { Reading } from '../reading'

configure({ useWebWorkers: false })

export type ZipMember = { name: string; size: number; read(): Promise<Buffer> }

function explain(error: unknown, password: string | undefined): PinciteError {
  const message = textOfError(error)
  if (message !== ERR_ENCRYPTED && message !== ERR_INVALID_PASSWORD)
    return new PinciteError('file_corrupt', notice('file.damaged', { reason: message }))
  return new PinciteError('file_locked', password ? notice('archive.wrongPassword') : notice('archive.locked'))
}

/** Windows writes names in its own code page, and does not say which. */
function namesOf(entries: readonly FileEntry[]): string[] {
  const unmarked = entries.filter((entry) => !entry.filenameUTF8)
  const joined = Buffer.concat(unmarked.flatMap(({ rawFilename }) => [rawFilename, Buffer.from('\n')]))
  const decoded = decodeText(joined).text.split('\n')
  const names = new Map(unmarked.map((entry, i) => [entry, decoded[i]]))
  return entries.map((entry) => (names.get(entry) ?? entry.filename).replaceAll('\\', '/').normalize('NFC'))
}

/** The files in a ZIP. Their sizes count against the limit before any is unpacked; one that outgrows its size fails. */
export async function openZip({ bytes, password, unpacked }: Reading): Promise<ZipMember[]> {
  const fail = (error: unknown) => Promise.reject(explain(error, password))
  const all = await new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries().catch(fail)
  const entries = all.filter((entry): entry is FileEntry => !entry.directory)
  unpacked.bytes += entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0)
  if (unpacked.bytes > MAX_UNPACKED_BYTES)
    throw new PinciteError('file_too_large', notice('archive.tooLarge', { limit: MAX_UNPACKED_BYTES / 2 ** 20 }))
  const names = namesOf(entries)
  return entries.map((entry, i) => ({
    name: names[i] ?? entry.filename,
    size: entry.uncompressedSize,
    read: () =>
      entry
        .getData(new Uint8ArrayWriter(), { password, checkSignature: true })
        .then((data) => Buffer.from(data.buffer, data.byteOffset, data.length), fail),
  }))
}

export const isZip = (bytes: Buffer) => bytes.toString('latin1', 0, 2) === 'PK'

/** The parts of an Office file or an e-book, each of which is held whole. None if the file is not a ZIP. */
export async function openPackage(reading: Reading): Promise<ZipMember[]> {
  const members = isZip(reading.bytes) ? await openZip(reading) : []
  const large = members.find(({ size }) => size > MAX_FILE_BYTES)
  if (large) throw failureOfFile(large.name, tooLarge(large.size))
  return members
}

export function countMembers({ unpacked }: Reading, more: number): void {
  unpacked.members += more
  if (unpacked.members > MAX_MEMBERS)
    throw new PinciteError(
      'file_too_large',
      notice('archive.tooManyFiles', { limit: MAX_MEMBERS.toLocaleString('en') }),
    )
}

export async function writeZip(files: ReadonlyMap<string, Uint8Array>): Promise<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { level: 0, dataDescriptor: false, extendedTimestamp: false })
  for (const [name, data] of files) await writer.add(name, new Uint8ArrayReader(new Uint8Array(data)))
  return Buffer.from(await writer.close())
}
