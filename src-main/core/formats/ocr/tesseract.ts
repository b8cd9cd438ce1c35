import Tesseract from 'tesseract.js'
import type { OcrFolders } from '../../base/config'

/** `tinted` is a page whose background varies, as on a poster or in a photograph with shadows. */
export type Layout = 'page' | 'block' | 'tinted'

const THRESHOLD = { global: '0', local: '2' }
const workers = new Map<string, Promise<Tesseract.Worker>>()

async function start(languages: string, { bundled, added }: OcrFolders): Promise<Tesseract.Worker> {
  const failed = Promise.withResolvers<never>()
  failed.promise.catch(() => {})
  // Without a `langPath`, tesseract.js would download its data. Added languages are found as its cache.
  const options = {
    langPath: bundled,
    cachePath: added,
    cacheMethod: 'readOnly',
    errorHandler: (reason: unknown) => failed.reject(new Error(String(reason))),
  }
  return Promise.race([Tesseract.createWorker(languages, Tesseract.OEM.LSTM_ONLY, options), failed.promise])
}

/** The rows of text in a picture. `languages` are Tesseract's codes, joined by "+". */
export async function recogniseRows(
  picture: Buffer,
  languages: string,
  folders: OcrFolders,
  layout: Layout,
): Promise<Tesseract.Line[]> {
  const starting = workers.get(languages) ?? start(languages, folders)
  workers.set(languages, starting)
  const worker = await starting
  await worker.setParameters({
    tessedit_pageseg_mode: layout === 'block' ? Tesseract.PSM.SINGLE_BLOCK : Tesseract.PSM.AUTO,
    thresholding_method: layout === 'tinted' ? THRESHOLD.local : THRESHOLD.global,
    user_defined_dpi: '300',
  })
  const { data } = await worker.recognize(picture, {}, { blocks: true, text: false })
  return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines))
}
