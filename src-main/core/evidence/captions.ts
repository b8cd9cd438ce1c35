import type { Db } from '../store/connection'
import { functionWordsIn } from '../text/language/terms'
import { type EvidenceLine, loadLines } from './lines'

const MOST_CHARS = { spaced: 80, unspaced: 16 }
const MOST_WORDS = 9
const LINES_BACK = 40
const CAPTIONS_KEPT = 2
const LABEL =
  /^(?:(?:section|article|clause) )?(?:\(?[a-z]{1,3}\)|[ivx]+\.|\(?\d+(?:\.\d+)*[.)]?)\s*|^第\S{1,6}[条條章节節]\s*|^[一二三四五六七八九十]+、/i

/** A heading, or the title that a clause starts with, such as "9.2 Limit of Liability." It says nothing by itself. */
export function isCaption({ kind, text, cells }: EvidenceLine): boolean {
  if (kind === 'heading') return true
  const title = text.replace(LABEL, '')
  if (cells || kind === 'code' || text.length > MOST_CHARS.spaced || /\d|[:：]\s*\S/.test(title)) return false
  if (/\p{sc=Han}/u.test(title)) return title !== text && title.length <= MOST_CHARS.unspaced && !/[。；，]/.test(title)
  const words = title.match(/[\p{L}'’]+/gu) ?? []
  const isGrammar = functionWordsIn(title)
  // An item of a list may be a name and no more.
  const standsOut = title !== text || /^\P{Ll}+$/u.test(title) || (kind !== 'item' && /[.:]$/.test(title))
  return standsOut && words.length <= MOST_WORDS && words.every((word) => /^\p{Lu}/u.test(word) || isGrammar(word))
}

export const isWithin = (section: string | null, outer: string | null) =>
  section === outer ||
  (outer !== null && section?.startsWith(outer) === true && /[.,(（]/.test(section[outer.length] ?? ''))

/** For the lines from `first` to `last`, the titles of the clauses or sections that each is in, outermost first. */
export function captionsOver(db: Db, docId: string, first: number, last: number): Map<number, string> {
  const captions = new Map<number, string>()
  let open: EvidenceLine[] = []
  for (const line of loadLines(db, docId, Math.max(1, first - LINES_BACK), last)) {
    const opens = isCaption(line)
    open = open.filter(({ section }) => isWithin(line.section, section) && !(opens && section === line.section))
    if (opens && line.text !== line.title && /\p{L}/u.test(line.text)) open.push(line)
    const titles = open.slice(-CAPTIONS_KEPT).map(({ text }) => text.replace(LABEL, '').replace(/[.:：]$/, ''))
    captions.set(line.n, titles.filter(Boolean).join(': '))
  }
  return captions
}
