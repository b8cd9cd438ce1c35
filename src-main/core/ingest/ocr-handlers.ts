import { rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { PinciteError, reasonOf } from '../../contract/errors'
import { notice, verbatim } from '../../contract/notice'
import type { Caller, Handlers } from '../base/calls'
import type { Config } from '../base/config'
import { saveFile } from '../base/save-file'
import { addedLanguages, BUNDLED_LANGUAGES, DATA_SUFFIX } from '../formats/ocr/languages'
import { downloadFile } from '../network/download'
import type { Outbound } from '../network/outbound'
import { readUserFile } from './files'

/** Tesseract's own published data. */
const DATA_HOST = 'raw.githubusercontent.com'
const MAX_DATA_BYTES = 200e6
/** The place, in a data file's table of contents, of the network that Tesseract 4 and later read with. */
const LSTM_ENTRY = 17

type Needs = { config: Pick<Config, 'ocrFolders' | 'patienceMs'>; outbound: Outbound }

async function fetchLanguage({ config, outbound }: Needs, code: string, { signal, emit }: Caller): Promise<Buffer> {
  const target = join(config.ocrFolders.added, '.downloads', code + DATA_SUFFIX)
  try {
    await downloadFile(outbound, {
      url: `https://${DATA_HOST}/tesseract-ocr/tessdata_fast/main/${code}${DATA_SUFFIX}`,
      mayFollow: (host) => host === DATA_HOST,
      target,
      mostBytes: MAX_DATA_BYTES,
      patienceMs: config.patienceMs.download,
      signal,
      onProgress: (done, total) => emit({ type: 'progress', label: verbatim(code), done, total }),
    })
    return await readUserFile(target)
  } catch (error) {
    signal.throwIfAborted()
    throw new PinciteError(
      'download_failed',
      notice('ocr.notDownloaded', { reason: reasonOf(error), suffix: DATA_SUFFIX }),
    )
  } finally {
    await rm(target, { force: true })
  }
}

function checked(bytes: Buffer): Buffer {
  const data = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_DATA_BYTES }) : bytes
  const entries = data.length > 1000 ? data.readInt32LE(0) : 0
  const offsets = Array.from({ length: entries > LSTM_ENTRY && entries < 100 ? entries : 0 }, (_, i) =>
    data.readBigInt64LE(4 + 8 * i),
  )
  if ((offsets[LSTM_ENTRY] ?? 0) > 0 && offsets.every((offset) => offset < data.length)) return data
  throw new PinciteError('file_unsupported', notice('ocr.notLanguageData'))
}

export const ocrHandlers = {
  'ocr.list': ({ config }) => [
    ...BUNDLED_LANGUAGES.map((code) => ({ code, bundled: true })),
    ...addedLanguages(config.ocrFolders).map((code) => ({ code, bundled: false })),
  ],

  async 'ocr.add'(needs, input, caller) {
    const code = 'code' in input ? input.code : /^[a-z]{3}(?:_[a-z]+){0,2}(?![a-z])/.exec(basename(input.path))?.[0]
    if (!code) throw new PinciteError('usage', notice('ocr.nameTheFile', { suffix: DATA_SUFFIX }))
    if (BUNDLED_LANGUAGES.includes(code)) throw new PinciteError('usage', notice('ocr.bundled', { language: code }))
    const bytes = 'path' in input ? await readUserFile(input.path) : await fetchLanguage(needs, code, caller)
    await saveFile(join(needs.config.ocrFolders.added, code + DATA_SUFFIX), checked(bytes))
    return { code }
  },

  async 'ocr.remove'({ config: { ocrFolders } }, { code }) {
    if (!addedLanguages(ocrFolders).includes(code))
      throw new PinciteError('not_found', notice('ocr.notAdded', { language: code }))
    await rm(join(ocrFolders.added, code + DATA_SUFFIX))
    return null
  },
} satisfies Handlers<Needs>
