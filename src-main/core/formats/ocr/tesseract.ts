import type { Worker } from 'node:worker_threads'
import pLimit from 'p-limit'
import Tesseract from 'tesseract.js'
import type { OcrFolders } from '../../base/config'

/** `tinted` is a page whose background varies, as on a poster or in a photograph with shadows. */
export type Layout = 'page' | 'block' | 'tinted'

const THRESHOLD = { global: '0', local: '2' }

/** `failed` rejects when the worker does, as its own promises may then never settle. */
type Running = { worker: Tesseract.Worker; languages: string; failed: Promise<never> }

// One worker changes its languages as needed, since each takes over a hundred megabytes.
let running: Running | null = null
const inTurn = pLimit(1)

async function start(languages: string, { bundled, added }: OcrFolders): Promise<Running> {
  const failed = Promise.withResolvers<never>()
  failed.promise.catch(() => {})
  // Without a `langPath`, tesseract.js would download its data. Added languages are found as its cache.
  const options = {
    langPath: bundled,
    cachePath: added,
    cacheMethod: 'readOnly',
    errorHandler: (reason: unknown) => failed.reject(new Error(String(reason))),
  }
  const starting = Tesseract.createWorker(languages, Tesseract.OEM.LSTM_ONLY, options)
  return { worker: await Promise.race([starting, failed.promise]), languages, failed: failed.promise }
}

async function stop(): Promise<void> {
  const stopping = running
  running = null
  // The library's own `terminate` returns before the thread has ended and given its memory back.
  await (stopping?.worker as { worker?: Worker } | undefined)?.worker?.terminate()
}

async function workerFor(languages: string, folders: OcrFolders): Promise<Tesseract.Worker> {
  running ??= await start(languages, folders)
  if (running.languages !== languages) await Promise.race([running.worker.reinitialize(languages), running.failed])
  running.languages = languages
  return running.worker
}

async function rowsIn(picture: Buffer, worker: Tesseract.Worker, layout: Layout): Promise<Tesseract.Line[]> {
  await worker.setParameters({
    tessedit_pageseg_mode: layout === 'block' ? Tesseract.PSM.SINGLE_BLOCK : Tesseract.PSM.AUTO,
    thresholding_method: layout === 'tinted' ? THRESHOLD.local : THRESHOLD.global,
    user_defined_dpi: '300',
  })
  const { data } = await worker.recognize(picture, {}, { blocks: true, text: false })
  return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines))
}

/** The rows of text in a picture. `languages` are Tesseract's codes, joined by "+". */
export const recogniseRows = (picture: Buffer, languages: string, folders: OcrFolders, layout: Layout) =>
  inTurn(async () => {
    try {
      return await rowsIn(picture, await workerFor(languages, folders), layout)
    } catch (error) {
      await stop()
      throw error
    }
  })

/** Gives Tesseract's memory back. The next picture starts it again. */
export const stopTesseract = () => inTurn(stop)
