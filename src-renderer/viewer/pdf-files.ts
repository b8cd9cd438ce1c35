// The legacy build carries polyfills. The other needs the very latest Chromium, and without it draws the wrong fonts.
import * as pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs'
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url'

const MAX_IMAGE_PIXELS = 2 ** 28
const LONG_PAGES = 500
const AHEAD = { maxBytes: 64 * 2 ** 20, keptMs: 120_000 }

type OnLocked = (unlock: (password: string) => void, wasWrong: boolean) => void
type Ahead = { docId: string; pdf: Promise<pdfjs.PDFDocumentProxy | null>; closing: AbortController }

pdfjs.GlobalWorkerOptions.workerPort = new Worker(workerUrl, { type: 'module' })
const worker = new pdfjs.PDFWorker({ port: pdfjs.GlobalWorkerOptions.workerPort as never })
let ahead: Ahead | null = null

export const isLong = ({ numPages }: pdfjs.PDFDocumentProxy) => numPages > LONG_PAGES

const asset = (folder: string) => new URL(`/pdfjs/${folder}/`, location.href).href

async function fetchCopy(docId: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(`/documents/${docId}`, { signal })
  if (!response.ok) throw new Error("The library's copy is missing.")
  return response
}

/** Kept until the window closes, so that a tab does not ask again each time it is shown. */
const passwords = new Map<string, string>()

function remembering(docId: string, onLocked: OnLocked) {
  return (tryPassword: (password: string) => void, reason: number) => {
    const known = passwords.get(docId)
    const wasWrong = reason === pdfjs.PasswordResponses.INCORRECT_PASSWORD
    if (known !== undefined && !wasWrong) return tryPassword(known)
    passwords.delete(docId)
    onLocked((password) => {
      passwords.set(docId, password)
      tryPassword(password)
    }, wasWrong)
  }
}

async function load(
  copy: Response,
  signal: AbortSignal,
  onLocked?: ReturnType<typeof remembering>,
): Promise<pdfjs.PDFDocumentProxy> {
  const task = pdfjs.getDocument({
    data: await copy.arrayBuffer(),
    worker,
    cMapUrl: asset('cmaps'),
    standardFontDataUrl: asset('standard_fonts'),
    iccUrl: asset('iccs'),
    wasmUrl: asset('wasm'),
    useWorkerFetch: true,
    // A system font of other widths would crowd the letters of a PDF that embeds none.
    useSystemFonts: false,
    enableXfa: false,
    maxImageSize: MAX_IMAGE_PIXELS,
  })
  if (onLocked) task.onPassword = onLocked
  signal.addEventListener('abort', () => void task.destroy())
  const pdf = await task.promise
  // The viewer then measures a page when it comes into view, and not all of them at the start.
  Object.assign(pdf.loadingParams, { disableAutoFetch: isLong(pdf) })
  return pdf
}

function dropAhead(which: Ahead | null): void {
  if (ahead !== which) return
  ahead?.closing.abort()
  ahead = null
}

/** Parses a PDF that is likely to be opened next. One that is large, locked or broken is left for `openPdf`. */
export function loadAhead(docId: string): void {
  if (ahead?.docId === docId) return
  dropAhead(ahead)
  const closing = new AbortController()
  const pdf = fetchCopy(docId, closing.signal)
    .then((copy) => (Number(copy.headers.get('content-length')) > AHEAD.maxBytes ? null : load(copy, closing.signal)))
    .catch(() => null)
    .then((loaded) => {
      if (!loaded) closing.abort()
      return loaded
    })
  ahead = { docId, pdf, closing }
  setTimeout(dropAhead, AHEAD.keptMs, ahead)
}

/** A stored PDF, which stays open until the signal. */
export async function openPdf(docId: string, signal: AbortSignal, onLocked: OnLocked): Promise<pdfjs.PDFDocumentProxy> {
  const ready = ahead?.docId === docId ? ahead : null
  if (ready) ahead = null
  signal.addEventListener('abort', () => ready?.closing.abort())
  return (await ready?.pdf) ?? load(await fetchCopy(docId, signal), signal, remembering(docId, onLocked))
}
