import { type Notice, notice } from '../../contract/notice'
import { absenceIn } from '../check/absence'
import { Checker } from '../check/checker'
import { claimsNothing, partsOf, withoutPointers } from '../check/prepare'
import { NO_CLAIM, type Verdict } from '../check/verdict'
import { keyOf } from '../evidence/lines'
import type { Body } from './body'
import { isRefusal, parseDraft } from './draft'
import type { Plan } from './plan'

const MAY_END_SENTENCE = /[.!?。！？\n]/

/** "I cannot find it" claims nothing. A sentence that goes on to say something is checked like any other. */
function onlyDeclines(text: string): boolean {
  const said = withoutPointers(text)
  return isRefusal(said) && partsOf(said).length === 1 && !absenceIn(said) && !/[\d,，]/.test(said)
}

/** Gives each sentence that the model writes its lines and its verdict. */
export class DraftCheck {
  readonly #plan: Plan
  readonly #checker: Checker
  readonly #verdicts = new Map<string, Promise<Verdict>>()
  #queue: Promise<unknown> = Promise.resolve()
  #written = ''

  constructor(plan: Plan) {
    const { asking } = plan
    this.#plan = plan
    // What was written before a stop is still shown, and so must still be checked.
    const { signal } = new AbortController()
    this.#checker = new Checker(asking.needs, {
      docIds: asking.docIds,
      signal,
      question: plan.query.text,
      promptLines: plan.promptLines,
    })
  }

  /** Takes the draft as it is written, and starts on each sentence once the next has begun. */
  readonly follow = (draft: string): void => {
    const mayBeNew = MAY_END_SENTENCE.test(draft.slice(Math.max(0, this.#written.length - 12)))
    this.#written = draft
    if (mayBeNew) this.#start(this.#written, 1)
  }

  async finish(written: string): Promise<{ body: Body; notices: Notice[] }> {
    this.#plan.asking.emit({ type: 'step', step: 'check', label: notice('step.checkingSentences') })
    const { blocks, started } = this.#start(written, 0)
    const judged = await Promise.all(
      started.map(async ({ sentence, verdict }) => ({ ...sentence, ...(await verdict) })),
    )
    return { body: { blocks, judged }, notices: this.#checker.notices }
  }

  #start(written: string, unfinished: number) {
    const { blocks, sentences } = parseDraft(written, this.#plan.promptLines)
    const started = sentences.slice(0, sentences.length - unfinished).map(({ hints, ...sentence }, i) => {
      const block = blocks.find(({ last }) => last > i)
      const isExempt =
        (block && hints.length === 0 && claimsNothing(block, i + 1, sentence.text)) || onlyDeclines(sentence.text)
      const key = JSON.stringify([i, sentence.text, hints.map(keyOf), isExempt])
      if (!this.#verdicts.has(key)) {
        const verdict = this.#queue.then(() => (isExempt ? NO_CLAIM : this.#checker.check(sentence.text, hints)))
        this.#verdicts.set(key, verdict)
        this.#queue = verdict.catch(() => {})
      }
      return { sentence, verdict: this.#verdicts.get(key) as Promise<Verdict> }
    })
    return { blocks, started }
  }
}
