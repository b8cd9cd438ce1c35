import type { ChatModel } from '../models/ports'
import { textWeight } from '../text/language/scripts'

/** On a CPU the wait is the prompt's length, so the evidence is what the model reads in this time. */
const READING_SECONDS = 12
/** A small model is confused by more; a capable one is starved by less. */
const EVIDENCE = {
  small: { least: 300, most: 340, scoreGap: 2.5 },
  capable: { least: 700, most: 3500, scoreGap: Number.POSITIVE_INFINITY },
}
const ANSWER_TOKENS = { small: 300, capable: 1200 }
const INSTRUCTION_TOKENS = 300

/** Errs on the high side. Not every engine can count, and many models spend a token on every digit. */
export function estimateTokens(text: string): number {
  const digits = text.match(/\d/g)?.length ?? 0
  const otherScripts = text.match(/[^\p{ASCII}\p{sc=Latin}]/gu)?.length ?? 0
  return Math.ceil(textWeight(text) / 4 + 0.75 * digits + 0.5 * otherScripts)
}

const sizeOf = (model: ChatModel) => (model.capable ? 'capable' : 'small')

export const answerTokens = (model: ChatModel) =>
  Math.min(ANSWER_TOKENS[sizeOf(model)], Math.floor(model.contextTokens / 4))

/** The most source text that fits the window beside the question and the answer. */
export const roomForText = (model: ChatModel) =>
  Math.floor(0.8 * (model.contextTokens - answerTokens(model))) - INSTRUCTION_TOKENS

/** How much evidence to gather: no more than `tokens`, and no line that scores `scoreGap` below the best. */
export type Budget = { tokens: number; scoreGap: number }

export function evidenceBudget(model: ChatModel | null): Budget {
  if (!model) return { tokens: 0, scoreGap: 0 }
  const { least, most, scoreGap } = EVIDENCE[sizeOf(model)]
  const readable = Math.max(least, READING_SECONDS * model.promptTokensPerSecond)
  return { tokens: Math.min(roomForText(model), most, readable), scoreGap }
}
