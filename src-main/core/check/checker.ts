import type { Notice } from '../../contract/notice'
import type { EvidenceLine } from '../evidence/lines'
import { isAboutOcr } from '../formats/page-warnings'
import { lastingSimilarityOf } from '../models/similarity'
import type { SearchNeeds } from '../search/needs'
import { rarityIn, type Weigh } from '../search/rarity'
import { listDocuments } from '../store/catalogue'
import type { DocIds } from '../store/connection'
import { type Absence, absenceIn, judgeAbsence } from './absence'
import { documentNamer, piecesByDocument } from './by-document'
import type { CandidateLine } from './candidates'
import { type Claim, claimOf } from './claim'
import { evidenceFor, type Pool } from './evidence'
import { Judge } from './judge'
import { type Library, libraryOf } from './library'
import { partsOf, startsWithPronoun, withoutPointers, withSubject } from './prepare'
import type { Signals } from './signals'
import { among, type FindSources, type Source, searchIn } from './sources'
import { NO_CLAIM, type Verdict, weakest } from './verdict'

export type CheckOptions = {
  docIds: DocIds
  signal: AbortSignal
  /** For an answer: what was asked, and the lines that the model was given. */
  question?: string
  promptLines?: readonly Source[]
  /** For fitting the weights: the signals of each claim that no exact check has settled. */
  onSignals?: (signals: Signals) => void
}

/** Checks the sentences of one text, in order. */
export class Checker {
  readonly #needs: SearchNeeds
  readonly #options: CheckOptions
  readonly #library: Library
  readonly #weigh: Weigh
  readonly #judge: Judge
  #search: FindSources | undefined
  #previous: { text: string; lines: readonly CandidateLine[] } = { text: '', lines: [] }

  constructor(needs: SearchNeeds, options: CheckOptions) {
    this.#needs = needs
    this.#options = options
    this.#library = libraryOf(needs.db)
    this.#weigh = rarityIn(needs.db)
    this.#judge = new Judge(needs, this.#library, options.signal)
  }

  get notices(): Notice[] {
    return this.#judge.notices
  }

  /** `hints` are the lines that a model named for the sentence. */
  async check(sentence: string, hints: readonly EvidenceLine[] = []): Promise<Verdict> {
    const text = withSubject(withoutPointers(sentence), this.#previous.text)
    const { promptLines } = this.#options
    const pool = await this.#poolFor(text, promptLines ? among(promptLines) : this.#everywhere(), hints)
    const namedIn = documentNamer(pool.candidates)
    const verdicts: Verdict[] = []
    for (const part of partsOf(text).flatMap((each) => piecesByDocument(each, namedIn))) {
      // "It" is what the sentence before was about, and so is in that one's documents.
      const named = startsWithPronoun(part) ? this.#previous.lines.map(({ docId }) => docId) : namedIn(part)
      const isNamed = ({ docId }: CandidateLine) => named.length === 0 || named.includes(docId)
      const own = { ...pool, candidates: pool.candidates.filter(isNamed), likely: pool.likely.filter(isNamed) }
      verdicts.push(await this.#checkPart(part, { ...own, hinted: new Set([...pool.hinted].filter(isNamed)) }))
    }
    const claimed = verdicts.filter(({ reason }) => reason !== 'no_claim')
    const worst = weakest(claimed) ?? NO_CLAIM
    const lines = [...new Set([worst, ...claimed].flatMap((verdict) => verdict.lines))]
    this.#previous = { text, lines }
    return { ...worst, lines }
  }

  #everywhere(): FindSources {
    this.#search ??= searchIn(this.#needs, this.#options.docIds)
    return this.#search
  }

  async #poolFor(text: string, find: FindSources, hints: readonly EvidenceLine[]): Promise<Pool> {
    const { all, likely } = await find(text)
    const analysed = (line: EvidenceLine) => this.#library.analysed(line)
    return {
      candidates: [...new Set(all.map(analysed))],
      likely: likely.map(analysed),
      hinted: new Set(hints.map(analysed)),
      relevance: new Map(all.map((line) => [analysed(line), line.relevance ?? 0])),
      earlier: this.#previous.lines,
    }
  }

  #similarityFor(claim: Claim, { likely }: Pool) {
    const foreign = likely.filter(({ language }) => language !== 'english')
    const isEnglish = claim.language === 'english' && foreign.length <= likely.length / 10
    const { encoders } = this.#needs
    const many = isEnglish ? null : lastingSimilarityOf(encoders, 'many')
    const isMostlyEnglish = claim.language === 'english' && foreign.length < likely.length / 2
    return many ?? (isMostlyEnglish ? lastingSimilarityOf(encoders, 'english') : null)
  }

  async #checkPart(text: string, pool: Pool): Promise<Verdict> {
    const claim = claimOf(text, this.#options.question ?? '', this.#weigh)
    if (claim.keywords.length + claim.quantities.length === 0) return NO_CLAIM
    // Most sentences are settled by the lines that share their words, and comparing by meaning takes the longest.
    let evidence = await evidenceFor(claim, pool, null)
    const isOneLanguage = evidence.chosen.every(({ language }) => language === claim.language)
    let ruling = isOneLanguage ? await this.#judge.rule(claim, evidence) : null
    if (!ruling?.isSure) {
      evidence = await evidenceFor(claim, pool, this.#similarityFor(claim, pool))
      ruling = await this.#judge.rule(claim, evidence)
    }
    const { verdict, signals } = ruling
    if (signals) this.#options.onSignals?.(signals)
    const absence = absenceIn(text)
    // A source may itself say that there is no such thing.
    const isStated = verdict.support === 'supported' && evidence.isClose && !absence?.isAboutSources
    return absence && !isStated && verdict.reason !== 'quoted' ? this.#lookFor(absence) : verdict
  }

  async #lookFor(absence: Absence): Promise<Verdict> {
    const thing = claimOf(absence.thing, '', this.#weigh)
    const pool = await this.#poolFor(absence.thing, this.#everywhere(), [])
    const similarity = this.#similarityFor(thing, pool)
    const isAllRead = listDocuments(this.#needs.db, this.#options.docIds).every(({ warnings }) =>
      warnings.every(isAboutOcr),
    )
    const evidence = await evidenceFor(thing, pool, similarity)
    return judgeAbsence(absence, thing, evidence, isAllRead && evidence.nearest.some(({ cosine }) => cosine !== 0))
  }
}
