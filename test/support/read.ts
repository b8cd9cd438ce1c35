import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js'
import { inEnglish } from '../../src-main/contract/words'
import { readDocument } from '../../src-main/core/formats/read-document'
import { ROOT } from './workspace'

const ocrFolders = { bundled: join(ROOT, 'out', 'cli', 'ocr'), added: join(ROOT, 'out', 'no-added-languages') }

export const fixture = (name) => readFileSync(join(ROOT, 'test', 'fixtures', name))

/** Reads a file in this process. */
export const read = (name, content, options = {}) =>
  readDocument({ name, bytes: Buffer.from(content), ocrFolders, ...options }, () => {}).then((document) => ({
    ...document,
    warnings: inEnglish(document.warnings),
  }))

export const textsOf = async (...file) => (await read(...file)).lines.map(({ text }) => text)

export async function zip(files, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options })
  for (const [name, content] of Object.entries(files))
    await writer.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))))
  return Buffer.from(await writer.close())
}
