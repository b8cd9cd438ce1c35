import { rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { PinciteError, toProblem } from '../../contract/errors'
import { addedLanguages, BUNDLED_LANGUAGES, DATA_SUFFIX } from '../formats/ocr/languages'
import { readUserFile } from '../library/files'
import type { Caller, Handlers, Services } from '../services'
import { download } from './download'
import { saveFile } from './save-file'
import { allowingHosts } from './socket-guard'

/** Tesseract's own published data. */
const DATA_HOST = 'raw.githubusercontent.com'
const MAX_DATA_BYTES = 200e6
/** The place, in a data file's table of contents, of the network that Tesseract 4 and later read with. */
const LSTM_ENTRY = 17

function fetchLanguage({ models }: Services, code: string, { signal, emit }: Caller): Promise<Buffer> {
  const address = `https://${DATA_HOST}/tesseract-ocr/tessdata_fast/main/${code}${DATA_SUFFIX}`
  const report = (done: number, total: number) => emit({ type: 'progress', label: code, done, total })
  return allowingHosts(
    (host) => host === DATA_HOST,
    () => download(models.outbound, address, signal, report),
  ).catch((error) => {
    signal.throwIfAborted()
    throw new PinciteError(
      'download_failed',
      `Could not download ${code} (${toProblem(error.cause ?? error).message}). It can also be added from a ${DATA_SUFFIX} file.`,
    )
  })
}

function checked(bytes: Buffer): Buffer {
  const data = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_DATA_BYTES }) : bytes
  const entries = data.length > 1000 ? data.readInt32LE(0) : 0
  const offsets = Array.from({ length: entries > LSTM_ENTRY && entries < 100 ? entries : 0 }, (_, i) =>
    data.readBigInt64LE(4 + 8 * i),
  )
  if ((offsets[LSTM_ENTRY] ?? 0) > 0 && offsets.every((offset) => offset < data.length)) return data
  throw new PinciteError('file_unsupported', 'This is not language data for Tesseract 4 or later.')
}

export const ocrHandlers = {
  'ocr.list': ({ config }) => [
    ...BUNDLED_LANGUAGES.map((code) => ({ code, bundled: true })),
    ...addedLanguages(config.ocrFolders).map((code) => ({ code, bundled: false })),
  ],

  async 'ocr.add'(services, input, caller) {
    const code = 'code' in input ? input.code : /^[a-z]{3}(?:_[a-z]+){0,2}(?![a-z])/.exec(basename(input.path))?.[0]
    if (!code) throw new PinciteError('usage', `Name the file by its language, as in deu${DATA_SUFFIX}.`)
    if (BUNDLED_LANGUAGES.includes(code)) throw new PinciteError('usage', `${code} comes with Pincite.`)
    const bytes = 'path' in input ? await readUserFile(input.path) : await fetchLanguage(services, code, caller)
    await saveFile(join(services.config.ocrFolders.added, code + DATA_SUFFIX), checked(bytes))
    return { code }
  },

  async 'ocr.remove'({ config: { ocrFolders } }, { code }) {
    if (!addedLanguages(ocrFolders).includes(code))
      throw new PinciteError('not_found', `${code} is not a language that you added.`)
    await rm(join(ocrFolders.added, code + DATA_SUFFIX))
    return null
  },
} satisfies Partial<Handlers>
