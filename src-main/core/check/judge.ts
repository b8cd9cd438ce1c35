import { reasonOf } from '../../contract/errors'
import { type Notice, notice } from '../../contract/notice'
import { log, traceOf } from '../base/log'
import type { Reach } from '../models/encoders'
import type { Entailer, Entailment } from '../models/ports'
import type { SearchNeeds } from '../search/needs'
import { asComputed, judgeByFigures } from './by-figures'
import { judgeByMeaning } from './by-meaning'
import type { Claim } from './claim'
import type { Evidence } from './evidence'
import { misquoted, otherParty, quoted } from './exact'
import { checkFigures, type FigureCheck } from './figures/check-figures'
import { judgementsOf, SURE } from './judgements'
import type { Library } from './library'
import { type Signals, signalsOf } from './signals'
import { NO_SOURCE, type Verdict, weakest } from './verdict'
import { judgeByWords } from './words-only'

/** `isSure`: it is supported, and more lines would not change that. `signals` are set where the weights decided. */
export type Ruling = { verdict: Verdict; isSure: boolean; signals?: Signals | null }

/** Joins the exact checks and the model's reading into one verdict on a claim. */
export class Judge {
  /** What went wrong with a model. */
  readonly notices: Notice[] = []
  readonly #needs: SearchNeeds
  readonly #library: Library
  readonly #signal: AbortSignal
  readonly #failed = new Set<Reach>()
  readonly #known = new Map<string, Entailment[]>()

  constructor(needs: SearchNeeds, library: Library, signal: AbortSignal) {
    this.#needs = needs
    this.#library = library
    this.#signal = signal
  }

  async rule(claim: Claim, evidence: Evidence): Promise<Ruling> {
    const whole = quoted(claim.text, evidence)
    if (whole) return { verdict: whole, isSure: true }
    const figures = checkFigures(claim, evidence, this.#library)
    const faults = [figures.fault, otherParty(claim, evidence, this.#library), misquoted(claim, evidence)]
    const fault = weakest(faults.flatMap((each) => each ?? []))
    const exact = judgeByFigures(claim, figures)
    const ruling = exact
      ? { verdict: exact, isSure: exact.support === 'supported' }
      : ((await this.#withModel(claim, evidence, figures)) ?? {
          verdict: judgeByWords(claim, evidence, figures),
          isSure: false,
        })
    if (!fault) return ruling

    // The exact checks can only lower a verdict. They know the cause, so they speak first.
    const { verdict } = ruling
    const worst = weakest([fault, verdict]) ?? verdict
    if (worst.reason !== 'figure_missing') return { verdict: worst, isSure: false }
    const missing =
      verdict.reason === 'no_source' ? { ...NO_SOURCE, note: fault.note } : { ...worst, lines: verdict.lines }
    return { verdict: missing, isSure: false }
  }

  /** Null if no model reads the languages of the claim and its lines, or the one that does has failed. */
  async #withModel(claim: Claim, evidence: Evidence, figures: FigureCheck): Promise<Ruling | null> {
    const reach = [claim, ...evidence.chosen].every(({ language }) => language === 'english') ? 'english' : 'many'
    if (this.#failed.has(reach) || evidence.chosen.length === 0) return null
    try {
      const model = await this.#needs.encoders.entailer(reach)
      if (!model) return null
      const tools = { entailer: this.#remembering(model), library: this.#library, signal: this.#signal }
      const judgements = await judgementsOf(claim, evidence, figures, tools)
      const signals = model.englishOnly ? signalsOf(claim, evidence, judgements) : null
      const verdict = asComputed(judgeByMeaning(claim, evidence, judgements, signals), figures)
      return {
        verdict,
        signals,
        isSure: verdict.support === 'supported' && judgements.some(({ entailment }) => entailment > SURE),
      }
    } catch (error) {
      this.#signal.throwIfAborted()
      log(this.#needs.config.home, `check.withoutModel: ${traceOf(error)}`)
      this.#failed.add(reach)
      this.notices.push(notice('check.withoutModel', { reason: reasonOf(error) }))
      return null
    }
  }

  /** A claim that is judged again, with more lines, meets its first premises again. */
  #remembering(model: Entailer): Entailer {
    const judge: Entailer['judge'] = async (claim, premises, signal) => {
      const key = JSON.stringify([model.englishOnly, claim, premises])
      const judged = this.#known.get(key) ?? (await model.judge(claim, premises, signal))
      this.#known.set(key, judged)
      return judged
    }
    return { ...model, judge }
  }
}
