import { textWeight } from './scripts'

export type Range = { start: number; end: number }

/** A longer sentence is cut at a clause, so that a citation stays pinpoint. See `textWeight`. */
export const MAX_SENTENCE_WEIGHT = 500

/** A run of marks is tried from its start alone. From each of them, a long one would take quadratic time. */
const TERMINATOR =
  /[。！？]+[”’」』）)"]*|(?<![.!?؟।…])[.!?؟।…]+["'”’»)\]]*(?:\[\^[^\]\s]{1,8}\]|\[\d{1,3}(?:, ?\d{1,3}){0,9}\]|\^[\d,–()-]{1,20})*(?=\s)/gu

const ABBREVIATIONS = new Set(
  `mr mrs ms dr prof rev hon st sr jr gen col lt sgt capt gov sen rep messrs mt ft vs v cf al approx ca viz
   bzw ggf inkl vgl sog evtl hr fr mio mrd chr mme mlle sra`.split(/\s+/),
)
/** These are also plain words or may end a sentence, so they only hold before a number or a bracket. */
const ABBREVIATIONS_BEFORE_NUMBER = new Set(
  `no nos nr art arts abs sec secs fig figs eq eqs ch cl para vol p pp tab ref rs inc corp co ltd etc est
   jan feb mar apr jun jul aug sep sept oct nov dec`.split(/\s+/),
)
/** After "U.S." or an initial, only such a word shows that a new sentence has begun. */
const SENTENCE_OPENER = /^(?:The|This|These|That|It|Its|In|We|Our|He|She|They|There|However|As|If|For|But|On)\s/
const CLAUSE_NUMBER =
  /^(?:(?:section|article|item|clause|note|table|figure|step|§)\s*)?(?:\d{1,3}(?:\.\d{1,3})*[a-z]?|[ivx]+|[a-z])$/i
const GERMAN_ORDINAL =
  /(?:^|\s)(?:am|im|vom|zum|zur|beim|de[rsmn]|die|das|und|bis|seine[mnr]?|frühen|späten)\s\d{1,3}$/i
const GERMAN_MONTH = /^(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember|Jahrhunderts?)(?!\p{L})/u
const LOOK_AROUND = 40

function endsSentence(before: string, terminator: string, after: string, atStart: boolean): boolean {
  if (/^[。！？]/.test(terminator)) return true
  if (/^[\p{Ll},;:.]/u.test(after)) return false
  if (terminator !== '.') return true
  if (atStart && CLAUSE_NUMBER.test(before.trim())) return false
  if (GERMAN_ORDINAL.test(before) || (/\d$/.test(before) && GERMAN_MONTH.test(after))) return false
  const word = /[\p{L}\d.]*$/u.exec(before)?.[0] ?? ''
  if (ABBREVIATIONS.has(word.toLowerCase()) || /^(?:e\.g|i\.e)$/i.test(word)) return false
  if (ABBREVIATIONS_BEFORE_NUMBER.has(word.toLowerCase())) return !/^[\d([]/.test(after)
  if (/^(?:\p{L}{1,2}\.)*\p{LC}$/u.test(word)) return SENTENCE_OPENER.test(after)
  return true
}

function trimmed(text: string, start: number, end: number): Range[] {
  const piece = text.slice(start, end)
  const range = { start: end - piece.trimStart().length, end: start + piece.trimEnd().length }
  return range.end > range.start ? [range] : []
}

const CLAUSE_BREAKS = [/[;؛]\s|；|\s(?=[•▪●])/g, /:\s|：/g, /[,،]\s|[，、]/g, /\s/g]

/** The strongest clause break nearest the middle of the text's opening stretch. */
function cutPoint(text: string): number {
  const window = text.slice(0, 2 * MAX_SENTENCE_WEIGHT)
  const middle = window.length >> 1
  for (const pattern of CLAUSE_BREAKS) {
    const [nearest] = [...window.matchAll(pattern)]
      .map((match) => match.index + match[0].length)
      .filter((at) => Math.abs(at - middle) < window.length * 0.35)
      .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))
    if (nearest) return nearest
  }
  return /[\udc00-\udfff]/.test(window.charAt(middle)) ? middle + 1 : middle
}

function shortened(text: string, range: Range): Range[] {
  const pieces: Range[] = []
  let { start } = range
  while (range.end - start > MAX_SENTENCE_WEIGHT || textWeight(text.slice(start, range.end)) > MAX_SENTENCE_WEIGHT) {
    const cut = start + cutPoint(text.slice(start, range.end))
    pieces.push(...trimmed(text, start, cut).flatMap((piece) => shortened(text, piece)))
    start = cut
  }
  return [...pieces, ...trimmed(text, start, range.end)]
}

/** The sentences of a paragraph, in any language. Together they hold every character but white space. */
export function splitSentences(text: string): Range[] {
  const sentences: Range[] = []
  let start = 0
  for (const { index, 0: terminator } of text.matchAll(TERMINATOR)) {
    const end = index + terminator.length
    const before = text.slice(Math.max(start, index - LOOK_AROUND), index)
    const after = text.slice(end, end + LOOK_AROUND).trimStart()
    if (!endsSentence(before, terminator, after, index - start <= LOOK_AROUND)) continue
    sentences.push(...trimmed(text, start, end))
    start = end
  }
  return [...sentences, ...trimmed(text, start, text.length)].flatMap((range) => shortened(text, range))
}

export const endsLikeSentence = (text: string) => /[.!?؟।。！？:：;；]["'”’»)\]」』）]*$/.test(text.slice(-8))
