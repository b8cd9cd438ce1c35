import { memoised } from '../base/memoised'
import { captionsOver, isCaption } from '../evidence/captions'
import { type EvidenceLine, loadLines } from '../evidence/lines'
import { listDocuments, passageScope } from '../store/catalogue'
import type { Db } from '../store/connection'
import { frequencyWithin } from '../store/keyword-index'
import { fold } from '../text/language/fold'
import { coverage, distinct, presence, type TermSet, termSetOf, type Weighted } from '../text/language/match'
import { measuresOf, quantitiesOf } from '../text/language/quantities'
import { textWeight } from '../text/language/scripts'
import { keywordsOf, termsOf } from '../text/language/terms'
import type { Hit } from './find-passages'
import type { Query } from './query'
import { rarityIn } from './rarity'
import { SETS_A_RULE } from './rules'

const ASKS_FOR_NUMBER =
  /\bhow (?:many|much|long|old|far|large|big|often|soon)\b|percent|\bwhen\b|\b(?:year|date|decade|century|amount|period|deadline|duration)\b|多少|几|何时|什么时候|哪一?[年天]|多[久长大高远]|wie ?viel|wann|welchem jahr|wie (?:lang|alt|hoch|gross)|كم |متي/
/** In lines. Outside these, size says no more. */
const SIZE = { least: 80, most: 600 }

/** The signs that a line answers a question. Shares are of the question's keywords, weighted by rarity. */
export const NO_SIGNALS = {
  /** Of its passage: the fused search score, the reranker's log odds, and the share that it holds. */
  fused: 0,
  passageLogit: 0,
  passageCosine: 0,
  inPassage: 0,
  /** The share that the line holds and the document's title does not. */
  beyondTitle: 0,
  inCaption: 0,
  /** The further share that the line before it holds. */
  inPrevious: 0,
  /** The unweighted share of the question's terms. In Chinese these are character pairs, which reward word order. */
  sharedTerms: 0,
  /** The question asks for a figure or a date, and the line gives a new one, or does not. */
  offersNumber: 0,
  lacksNumber: 0,
  isRow: 0,
  /** For a row, the share of its label's words that the question has. */
  labelAsked: 0,
  isLeadIn: 0,
  setsRule: 0,
  length: 0,
  lineLogit: 0,
  lineCosine: 0,
  /** The rest are the same for all lines of a document, and so tell only whether there is an answer at all. */
  inDocument: 0,
  /** The longer a document, the more it is likely to deal with. */
  documentSize: 0,
}
export type LineSignals = typeof NO_SIGNALS

/** `readAs` is the line as the models read it. `holdsAll`: with its lead-in, it has every one of several keywords. */
export type Candidate = {
  line: EvidenceLine
  hit: Hit
  caption: string
  readAs: string
  holdsAll: boolean
  signals: LineSignals
}

function shareOfLabel({ cells }: EvidenceLine, asked: TermSet): number {
  const label = keywordsOf(cells?.find(Boolean) ?? '').filter(({ text }) => !/^\d/.test(text))
  return label.reduce((sum, word) => sum + presence(word, asked), 0) / (label.length || 1)
}

/** A table's header, and a label with no figures beside it, only name other rows. */
const onlyNames = (line: EvidenceLine, all: readonly EvidenceLine[]) =>
  line.cells !== undefined && (line.cells.filter(Boolean).length < 2 || all.some(({ needs }) => needs.includes(line.n)))

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / (values.length || 1)

function signalsOfDocument(db: Db, docId: string, keywords: readonly Weighted[]) {
  const scope = passageScope(db, [docId])
  const weights = keywords.map(({ weight }) => weight)
  const held = keywords.map(({ words, weight }) => (frequencyWithin(db, [words.join(' ')], scope) > 0 ? weight : 0))
  const lineCount = listDocuments(db, [docId])[0]?.lineCount ?? 0
  return {
    inDocument: mean(held) / (mean(weights) || 1),
    documentSize: Math.log(Math.min(SIZE.most, Math.max(SIZE.least, lineCount)) / SIZE.least),
  }
}

/** The lines of these passages that could answer, with the signs that need no model. */
export function candidatesIn(db: Db, query: Query, hits: readonly Hit[]): Candidate[] {
  const keywords = distinct(keywordsOf(query.question)).map(rarityIn(db))
  // "May it" is answered by "must not".
  const topical = keywords.filter(({ text }) => !SETS_A_RULE.test(text))
  const asked = new Set(termsOf(query.question).words)
  const askedTerms = termSetOf(query.question)
  const askedNumbers = new Set(quantitiesOf(query.question).map(({ text }) => text))
  const wantsNumber = ASKS_FOR_NUMBER.test(fold(query.question))
  const docIds = new Set(hits.map(({ docId }) => docId))
  const ofDocuments = new Map([...docIds].map((id) => [id, signalsOfDocument(db, id, keywords)]))
  const logits = hits.flatMap(({ logit }) => logit ?? [])
  const unread = logits.length > 0 ? Math.min(...logits) : 0
  // The rows of a table, and the sentences of a clause, have their setting in common.
  const termsIn = memoised(termSetOf)

  return hits.flatMap((hit) => {
    const terms = termSetOf(`${hit.title}\n${hit.context}\n${hit.text}`)
    const lines = loadLines(db, hit.docId, hit.first, hit.last)
    const captions = captionsOver(db, hit.docId, hit.first, hit.last)
    const answering = lines.filter((line) => !isCaption(line) && !onlyNames(line, lines))
    const title = termsIn(hit.title)
    const lineAt = memoised((n: number) => loadLines(db, hit.docId, n, n))
    return (answering.length > 0 ? answering : lines).map((line, i): Candidate => {
      const own = termsIn(line.text)
      const caption = captions.get(line.n) ?? ''
      const needed = line.needs.flatMap(lineAt)
      const setting = needed.map(({ text }) => text).join(' ')
      const known: [TermSet, number][] = [
        [own, 1],
        [termsIn(measuresOf(line.text)), 0.5],
        [termsIn(`${caption} ${line.section === hit.title ? '' : (line.section ?? '')} ${setting}`), 0.7],
      ]
      const offersNumber =
        wantsNumber && quantitiesOf(line.text).some(({ text, isDoubtful }) => !isDoubtful && !askedNumbers.has(text))
      const previous = line.n > line.blockStart && !line.cells ? (answering[i - 1]?.text ?? '') : ''
      const signals = {
        ...NO_SIGNALS,
        ...ofDocuments.get(hit.docId),
        // A bonus for a named document would count as a better answer.
        fused: hit.score - (hit.parts?.bonus ?? Math.max(0, hit.score - 1)),
        passageLogit: hit.logit ?? (hit.isPointedAt ? mean(logits) : unread),
        passageCosine: hit.cosine ?? 0,
        inPassage: coverage(keywords, [terms, 1]),
        beyondTitle: coverage(keywords, ...known, [title, 1]) - coverage(keywords, [title, 1]),
        inCaption: coverage(keywords, [termsIn(caption), 1]),
        inPrevious: coverage(keywords, ...known, [termsIn(previous), 1]) - coverage(keywords, ...known),
        sharedTerms: asked.intersection(own.words).size / (asked.size || 1),
        offersNumber: Number(offersNumber),
        lacksNumber: Number(wantsNumber && !offersNumber),
        isRow: Number(line.cells !== undefined),
        labelAsked: shareOfLabel(line, askedTerms),
        isLeadIn: Number(/[:：]$/.test(line.text)),
        setsRule: Number(SETS_A_RULE.test(line.text)),
        length: Math.log(Math.min(400, 10 + textWeight(line.text)) / 100),
      }
      const before = needed.filter((need) => !isCaption(need) && (!line.cells || need.cells)).map(({ text }) => text)
      const readAs = [caption && `${caption}:`, ...before.slice(-2), line.text].filter(Boolean).join(' ')
      const holdsAll = topical.length > 1 && coverage(topical, [own, 1], [termsIn(setting), 1]) > 0.999
      return { line, hit, caption, readAs: readAs.replace(/ {2,}/g, ' '), holdsAll, signals }
    })
  })
}
