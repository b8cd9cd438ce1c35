import { type EvidenceLine, loadLines } from '../evidence/lines'
import type { Reranker } from '../models/ports'
import type { Db } from '../store/connection'
import { fold } from '../text/language/fold'
import { coverage, distinct, presence, type TermSet, termSetOf, type Weighted } from '../text/language/match'
import { measuresOf, quantitiesOf } from '../text/language/quantities'
import { keywordsOf, termsOf } from '../text/language/terms'
import type { Hit, Search } from './find-passages'
import { type LineSignals, lineConfidence, lineScore } from './line-score'
import type { Query } from './query'
import { rarityIn } from './rarity'

const MODEL_LINES_PER_PASSAGE = 6
/** A statement's row is wanted when this share of its label is among the wanted words. */
const WANTED_ROW = 0.75
const ASKS_FOR_NUMBER =
  /\bhow (?:many|much|long|old|far|large|big|often|soon)\b|percent|\bwhen\b|\b(?:year|date|decade|century|amount|period|deadline|duration)\b|多少|几|何时|什么时候|哪一?[年天]|多[久长大高远]|wie ?viel|wann|welchem jahr|wie (?:lang|alt|hoch|gross)|كم |متي/

export type RankedLine = EvidenceLine & {
  /** Log odds: a line that scores 1 more than another is about e times as likely to be the answer. */
  score: number
  /** Above 0, it more likely answers the question than not. */
  confidence: number
  /** It is a row that the measure asked about is computed from. */
  isInput: boolean
}

type Scored = { line: EvidenceLine; hit: Hit; readAs: string; signals: LineSignals }

function isWantedRow({ cells }: EvidenceLine, wanted: TermSet): boolean {
  const label = keywordsOf(cells?.[0] ?? '').filter(({ text }) => !/^\d/.test(text))
  const hasFigures = cells?.slice(1).some((cell) => /\d/.test(cell)) ?? false
  return (
    hasFigures &&
    label.length > 0 &&
    label.filter((word) => presence(word, wanted) === 1).length >= WANTED_ROW * label.length
  )
}

function signalsIn(db: Db, query: Query, hit: Hit, keywords: readonly Weighted[]): Scored[] {
  const asked = new Set(termsOf(query.question).words)
  const askedNumbers = new Set(quantitiesOf(query.question).map(({ text }) => text))
  const wantsNumber = ASKS_FOR_NUMBER.test(fold(query.question))
  const heading = termSetOf(`${hit.title} ${hit.context}`)
  const inPassage = coverage(keywords, [heading, 1], [termSetOf(hit.text), 1])
  const wanted = hit.rows === undefined ? null : termSetOf(`${query.topic} ${hit.rows}`)
  const lines = loadLines(db, hit.docId, hit.first, hit.last)
  const answering = lines.some(({ kind }) => kind !== 'heading')
    ? lines.filter(({ kind }) => kind !== 'heading')
    : lines
  const title = termSetOf(hit.title)

  return answering.map((line, i) => {
    const own = termSetOf(line.text)
    // A row says little without its caption and column names.
    const needed =
      line.kind === 'table' ? line.needs.flatMap((n) => loadLines(db, hit.docId, n, n)).map(({ text }) => text) : []
    const known: [TermSet, number][] = [
      [own, 1],
      [termSetOf(measuresOf(line.text)), 0.5],
      [termSetOf(`${line.section ?? ''} ${needed.join(' ')}`), line.section === hit.title ? 0 : 0.7],
    ]
    const inLine = coverage(keywords, ...known)
    const hasNumber = quantitiesOf(line.text).some(({ text, isDoubtful }) => !isDoubtful && !askedNumbers.has(text))
    const previous = line.n > line.blockStart ? (answering[i - 1]?.text ?? '') : ''
    const signals = {
      fused: hit.score,
      inPassage,
      beyondTitle: coverage(keywords, ...known, [title, 1]) - coverage(keywords, [title, 1]),
      inPrevious: coverage(keywords, ...known, [termSetOf(previous), 1]) - inLine,
      sharedTerms: asked.intersection(own.words).size / (asked.size || 1),
      offersNumber: wantsNumber ? hasNumber : null,
      isInput: wanted !== null && isWantedRow(line, wanted),
      isPointedAt: hit.rows !== undefined,
    }
    return { line, hit, readAs: [...needed, line.text].join(' '), signals }
  })
}

const reachOf = ({ englishOnly }: Reranker, query: Query, hit: Hit) =>
  englishOnly ? ('english' as const) : hit.language === query.language ? ('within' as const) : ('across' as const)

/** Adds a model's judgement to the lines that it can read, and returns those. Null if no model applies. */
async function judgeByModel(query: Query, search: Search, lines: readonly Scored[], signal: AbortSignal) {
  const { reranker } = search
  const language = search.hits[0]?.language
  const readable = lines
    .filter(({ hit }) => hit.language === language || reranker?.englishOnly === false)
    .slice(0, MODEL_LINES_PER_PASSAGE * search.hits.length)
  const texts = readable.map(({ readAs }) => readAs)
  if (reranker && (language === 'english' || !reranker.englishOnly)) {
    const logits = await reranker.score(query.text, texts, signal)
    const bestPassage = Math.max(...search.hits.map(({ logit }) => logit ?? Number.NEGATIVE_INFINITY))
    return readable.map((scored, i) => {
      const line = logits[i] ?? 0
      const passage = scored.hit.logit ?? (Number.isFinite(bestPassage) ? bestPassage : line)
      return {
        ...scored,
        signals: { ...scored.signals, logits: { line, passage, reach: reachOf(reranker, query, scored.hit) } },
      }
    })
  }
  const similarity = language === query.language ? null : search.similarity
  const cosines = (await similarity?.(query.text, texts)) ?? []
  return cosines.length > 0
    ? readable.map((scored, i) => ({ ...scored, signals: { ...scored.signals, cosine: cosines[i] } }))
    : null
}

/** The lines of the passages that were found, the likeliest answer first. */
export async function rankLines(db: Db, query: Query, search: Search, signal: AbortSignal): Promise<RankedLine[]> {
  const keywords = distinct(keywordsOf(query.question)).map(rarityIn(db))
  const byScore = (a: Scored, b: Scored) => lineScore(b.signals) - lineScore(a.signals)
  const lines = search.hits.flatMap((hit) => signalsIn(db, query, hit, keywords)).sort(byScore)
  const judged = (await judgeByModel(query, search, lines, signal))?.sort(byScore) ?? lines
  return judged.map(({ line, signals }) => ({
    ...line,
    score: lineScore(signals),
    confidence: lineConfidence(signals),
    isInput: signals.isInput,
  }))
}
