import sharp, { type Region } from 'sharp'
import type Tesseract from 'tesseract.js'
import type { OcrFolders } from '../../base/config'
import { detectLanguage, type Language } from '../../text/language/detect'
import { textWeight } from '../../text/language/scripts'
import { addedLanguages } from './languages'
import { withoutRules } from './ruling'
import { type Layout, recogniseRows } from './tesseract'

// No picture is worked on twice in the same way.
sharp.cache(false)

/** Tesseract's confidence, from 0 to 100. */
const CONFIDENCE = { settled: 88, figure: 70, upright: 65, word: 60, legible: 55, noise: 25 }
/** Tesseract reads best when a row of text is about this many pixels high. */
const ROW_PIXELS = { least: 24, best: 40 }
const MAX_PIXELS = 25e6
const FEW_ROWS = 10
/** A whole page is not enlarged for the sake of its number, which would take seconds and 200 MB. */
const NEARLY_BLANK = { leastPixels: 4e6, mostRows: 2 }
/** A page whose brightness varies less than this is blank. */
const BLANK_DEVIATION = 3

/** In the other order, Tesseract fails to load the second. */
const USUAL_LANGUAGES = 'eng+chi_sim'
/** For a figure, by the language of the text around it. */
const LANGUAGES_BESIDE: Partial<Record<Language, string>> = { english: 'eng', chinese: USUAL_LANGUAGES }

type Rotation = 0 | 90 | 180 | 270
/** `turn` is the clockwise rotation that sets the picture upright. */
type Way = { languages: string; turn: Rotation; zoom: number; layout: Layout }
export type Recognised = Way & { rows: Tesseract.Line[]; confidence: number; merit: number }

function judged(way: Way, all: readonly Tesseract.Line[]): Recognised {
  const words = all.flatMap((row) => row.words).filter(({ text }) => /[\p{L}\d]/u.test(text))
  const sum = (value: (word: Tesseract.Word) => number) =>
    words.reduce((total, word) => total + value(word) * textWeight(word.text), 0)
  // Tesseract reads a column of sideways text by itself, which does not make the page upright.
  const isLying = ({ bbox, text }: Tesseract.Word) => text.length > 3 && bbox.y1 - bbox.y0 > 1.5 * (bbox.x1 - bbox.x0)
  const sureness = (word: Tesseract.Word) => (isLying(word) ? 0 : word.confidence)
  return {
    ...way,
    rows: all.filter(
      (row) =>
        row.confidence >= CONFIDENCE.noise ||
        row.words.some((word) => word.confidence >= CONFIDENCE.settled && word.text.length > 3),
    ),
    confidence: sum(sureness) / (sum(() => 1) || 1),
    merit: sum((word) => Math.max(0, sureness(word) - CONFIDENCE.word)),
  }
}

/** Reads the pictures of one document. Each is first tried in the way that suited the one before it. */
export class Recogniser {
  readonly #folders: OcrFolders
  readonly #languageSets: string[]
  #last: Pick<Way, 'languages' | 'turn'>

  constructor(folders: OcrFolders) {
    this.#folders = folders
    const added = addedLanguages(folders).map((code) => `${code}+eng`)
    this.#languageSets = [...added, USUAL_LANGUAGES, 'chi_sim']
    this.#last = { languages: USUAL_LANGUAGES, turn: 0 }
  }

  /** One look at a part of a picture, keeping only rows that were read well. Most figures hold none. */
  async glance(picture: Buffer, area: Region, pageText: string): Promise<Recognised | null> {
    const { width, height } = await sharp(picture).metadata()
    const left = Math.max(0, Math.floor(area.left))
    const top = Math.max(0, Math.floor(area.top))
    const region = {
      left,
      top,
      width: Math.min(width - left, Math.floor(area.width)),
      height: Math.min(height - top, Math.floor(area.height)),
    }
    if (region.width < 1 || region.height < 1) return null
    const part = await sharp(picture).extract(region).greyscale().png({ compressionLevel: 1 }).toBuffer()
    const languages = LANGUAGES_BESIDE[detectLanguage(pageText)] ?? this.#languageSets[0] ?? 'eng'
    const way: Way = { languages, turn: 0, zoom: 1, layout: 'block' }
    const rows = (await recogniseRows(await withoutRules(part), way.languages, this.#folders, way.layout)).filter(
      (row) => row.confidence >= CONFIDENCE.figure,
    )
    return rows.length > 0 ? judged(way, rows) : null
  }

  async read(picture: Buffer): Promise<Recognised | 'blank' | 'illegible'> {
    const grey = await sharp(picture, { limitInputPixels: false })
      .flatten({ background: 'white' })
      .greyscale()
      .png({ compressionLevel: 1 })
      .toBuffer({ resolveWithObject: true })
    const { width, height } = grey.info
    const [brightness] = (await sharp(grey.data).stats()).channels
    if (!brightness || (brightness.stdev < BLANK_DEVIATION && brightness.max - brightness.min < 100)) return 'blank'

    const attempt = async (way: Way) => {
      const image = await sharp(grey.data)
        .resize(Math.round(width * way.zoom))
        .png({ compressionLevel: 1 })
        .toBuffer()
      const upright =
        way.turn === 0 ? image : await sharp(image).rotate(way.turn).png({ compressionLevel: 1 }).toBuffer()
      return judged(way, await recogniseRows(await withoutRules(upright), way.languages, this.#folders, way.layout))
    }
    let best = await attempt({ ...this.#last, zoom: 1, layout: 'page' })
    const tryAlso = async (change: Partial<Way>) => {
      const next = await attempt({ ...best, ...change })
      if (next.merit > best.merit) best = next
    }

    const heights = best.rows.map(({ bbox }) => bbox.y1 - bbox.y0).sort((a, b) => a - b)
    const usualHeight = heights[heights.length >> 1] ?? (width * height < 1e6 ? ROW_PIXELS.best / 3 : ROW_PIXELS.best)
    const zoom = Math.min(4, ROW_PIXELS.best / usualHeight, Math.sqrt(MAX_PIXELS / (width * height)))
    const isNearlyBlank = width * height > NEARLY_BLANK.leastPixels && best.rows.length <= NEARLY_BLANK.mostRows
    if (usualHeight < ROW_PIXELS.least && zoom > 1.3 && !isNearlyBlank) await tryAlso({ zoom })
    // Even a page that read well may have lost accents, or Chinese characters, to English.
    const first = best
    for (const languages of this.#languageSets.filter((set) => set !== first.languages)) {
      const isUntried =
        first.languages === USUAL_LANGUAGES &&
        (languages !== 'chi_sim' || detectLanguage(first.rows.map(({ text }) => text).join('')) === 'chinese')
      if (first.rows.length > 0 && (best.confidence < CONFIDENCE.settled || isUntried)) await tryAlso({ languages })
    }
    for (const turn of ([0, 90, 270, 180] as const).filter((other) => other !== first.turn)) {
      if (best.confidence < CONFIDENCE.upright && first.rows.length > 0) await tryAlso({ turn })
    }
    if (best.confidence < CONFIDENCE.settled && width * height < 1e6) await tryAlso({ layout: 'block' })
    if (best.rows.length < FEW_ROWS) await tryAlso({ layout: 'tinted' })
    if (best.confidence < CONFIDENCE.legible) return 'illegible'
    this.#last = { languages: best.languages, turn: best.turn }
    return best
  }
}
