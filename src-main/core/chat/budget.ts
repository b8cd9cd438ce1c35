import type { ChatModel } from '../models/ports'
import { textWeight } from '../text/language/scripts'

/** On a CPU the wait is the prompt's length, so the evidence is what the model reads in this time. */
const READING_SECONDS = 7
/** A small model is confused by more; a capable one is starved by less. */
const EVIDENCE = {
  small: { least: 300, most: 340, scoreGap: 2.5 },
  capable: { least: 440, most: Number.POSITIVE_INFINITY, scoreGap: 5 },
}
/** An answer to a question is brief. One that sums up or lists may be long. */
const ANSWER_TOKENS = { small: { brief: 300, long: 300 }, capable: { brief: 260, long: 1200 } }
/** A model that reads this fast also writes a long answer soon. */
const FAST_TOKENS_PER_SECOND = 400
const LARGE_PARAMETERS = 7e9
const INSTRUCTION_TOKENS = 600

/** Errs on the high side. Not every engine can count, and many models spend a token on every digit. */
export function estimateTokens(text: string): number {
  const digits = text.match(/\d/g)?.length ?? 0
  const otherScripts = text.match(/[^\p{ASCII}\p{sc=Latin}]/gu)?.length ?? 0
  return Math.ceil(textWeight(text) / 4 + 0.75 * digits + 0.5 * otherScripts)
}

const sizeOf = (model: ChatModel) => (model.capable ? 'capable' : 'small')

export type Length = 'brief' | 'long'

export const isLarge = ({ parameters }: ChatModel) => (parameters ?? LARGE_PARAMETERS) >= LARGE_PARAMETERS

export const isFast = (model: ChatModel) => model.promptTokensPerSecond >= FAST_TOKENS_PER_SECOND

export const answerTokens = (model: ChatModel, length: Length) =>
  Math.min(ANSWER_TOKENS[sizeOf(model)][isFast(model) ? 'long' : length], Math.floor(model.contextTokens / 4))

/** The most source text that fits the window beside the question and the answer. */
export const roomForText = (model: ChatModel) =>
  Math.floor(0.8 * (model.contextTokens - answerTokens(model, 'long'))) - INSTRUCTION_TOKENS / (model.capable ? 1 : 2)

/** How much evidence to gather: no more than `tokens`, and no line that scores `scoreGap` below the best. */
export type Budget = { tokens: number; scoreGap: number }

export function evidenceBudget(model: ChatModel): Budget {
  const { least, most, scoreGap } = EVIDENCE[sizeOf(model)]
  const readable = Math.max(least, READING_SECONDS * model.promptTokensPerSecond)
  // A model that is hard pressed is not kept waiting for unlikely lines.
  const hasTime = model.capable && readable > least
  return {
    tokens: Math.min(roomForText(model), most, readable),
    scoreGap: hasTime ? Number.POSITIVE_INFINITY : scoreGap,
  }
}
