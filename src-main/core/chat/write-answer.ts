import { notice } from '../../contract/notice'
import { figuresIn } from '../calculate/figures'
import { calculationsFor } from '../calculate/operations'
import type { ChatModel } from '../models/ports'
import type { Body } from './body'
import { DraftCheck } from './check-draft'
import type { Move } from './moves'
import type { Plan } from './plan'
import { answerPrompt, type WritingTask } from './prompts'
import { screen } from './screen'
import { noting } from './trail'
import { isTooLong, write } from './write'

const LEADING_RELEVANCE = 1 / 3
const JOINS_FIGURES =
  /\b(?:(?:sum|average|difference|ratio) (?:of|between|in)|the (?:\w+ )?(?:average|change|increase|decrease)|combined|in (?:total|all)|altogether|(?:how much|what percentage) .*\b(?:more|less|change|increase|decrease))\b|一共|总共|合计|平均|相差/i

/** The model's move, the plan as it was carried out, and the check that has been following the text. */
export type Written = { plan: Plan; move: Move; check?: DraftCheck }
export type CheckedDraft = { plan: Plan; body: Body }

/** A model is offered a formula where the leading lines are rows of figures, or hold figures that the question may join. */
export function taskFor({ asking, promptLines, task }: Plan, model: ChatModel): WritingTask {
  if (task === 'comparison' || task === 'summary' || task === 'list') return task
  const leading = promptLines.filter(({ relevance }) => relevance >= LEADING_RELEVANCE)
  const figures = model.capable ? figuresIn(asking.needs.db, leading) : []
  // A measure such as a ratio is made of rows that do not match its name.
  const hasRows =
    model.capable && promptLines.some(({ cells }) => cells) && calculationsFor(asking.question).includes('ratio')
  const mayJoin =
    hasRows || figures.some(({ cell }) => cell) || (figures.length > 1 && JOINS_FIGURES.test(asking.question))
  return mayJoin ? 'figures' : 'answer'
}

/** Has the model read the plan's lines. If they turn out not to fit, the less relevant half is left out. */
export async function writeAnswer(plan: Plan, model: ChatModel, task: WritingTask, isShown = true): Promise<Written> {
  const check = new DraftCheck(plan)
  try {
    const isQuestion = task === 'answer' || task === 'summary'
    const screened = isQuestion ? await screen(plan, model, plan.promptLines) : { move: null, trail: {} }
    if (screened.move) return { plan: noting(plan, screened.trail), move: screened.move }
    const { move, trail } = await write(
      plan.asking,
      model,
      answerPrompt(plan, model, task, plan.promptLines),
      isShown ? check : {},
    )
    return { plan: noting(plan, screened.trail, trail), move, check }
  } catch (error) {
    if (!isTooLong(error) || plan.promptLines.length < 2) throw error
    const kept = new Set(
      plan.promptLines.toSorted((a, b) => b.relevance - a.relevance).slice(0, plan.promptLines.length >> 1),
    )
    const leftOut = [notice('answer.linesDidNotFit', { count: plan.promptLines.length - kept.size })]
    const shorter = { ...plan, promptLines: plan.promptLines.filter((line) => kept.has(line)), readInFull: [] }
    return writeAnswer(noting(shorter, { leftOut }), model, task, isShown)
  }
}

export async function checkDraft(plan: Plan, draft: string, check = new DraftCheck(plan)): Promise<CheckedDraft> {
  const { body, notices } = await check.finish(draft)
  return { plan: noting(plan, { notices }), body }
}
