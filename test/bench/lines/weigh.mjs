import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from '../../../scripts/steps.mjs'
import { fitLogistic } from '../logistic.mjs'
import { fitSoftmax } from './softmax.mjs'

const WORDS = ['fused', 'inPassage', 'beyondTitle', 'inPrevious', 'sharedTerms', 'offersNumber', 'lacksNumber']
const SHAPE = ['inCaption', 'isLeadIn', 'length']
const ROWS = ['isRow', 'labelAsked']
const LOGITS = ['passageLogit', 'lineLogit']
const FOUND = ['inPassage', 'beyondTitle', 'inPrevious', 'lacksNumber', 'inDocument']
const RULE_FOUND = ['beyondTitle', 'inCaption', 'offersNumber', 'lacksNumber', 'setsRule', 'inDocument', 'documentSize']

/** The signals of each reading, and the share of questions with no answer that it is to decline. */
const READINGS = {
  english: {
    score: [...WORDS, ...SHAPE, ...ROWS, ...LOGITS],
    confidence: [...FOUND, ...LOGITS, 'labelAsked'],
    declines: 0.88,
  },
  englishRules: {
    score: [...WORDS, ...SHAPE, 'lineLogit', 'setsRule', 'passageCosine', 'lineCosine'],
    confidence: [...RULE_FOUND, 'lineLogit', 'lineCosine'],
    declines: 0.75,
  },
  within: { score: [...WORDS, ...LOGITS, 'length'], confidence: [...FOUND, ...LOGITS], declines: 0.75 },
  withinShort: { score: [...WORDS, ...LOGITS, 'length'], confidence: [...FOUND, ...LOGITS], declines: 0.56 },
  across: { score: ['fused', 'beyondTitle', 'offersNumber', ...LOGITS], confidence: LOGITS, declines: 0.75 },
  vectors: {
    score: ['fused', 'beyondTitle', 'offersNumber', 'lineCosine'],
    confidence: ['beyondTitle', 'lineCosine'],
    declines: 0.6,
  },
  words: { score: [...WORDS, ...SHAPE, ...ROWS], confidence: [...FOUND, 'sharedTerms', 'labelAsked'], declines: 0.8 },
  wordsRules: {
    score: [...WORDS, ...SHAPE, 'setsRule'],
    confidence: ['beyondTitle', 'inCaption', 'inDocument', 'offersNumber'],
    declines: 0.72,
  },
  unspaced: {
    score: [...WORDS, 'length'],
    confidence: ['inPassage', 'beyondTitle', 'sharedTerms', 'inDocument'],
    declines: 0.54,
  },
}
const PENALTY = 0.02
/** Where a question without an answer is easy to tell, a wrong refusal is less excusable. */
const COST_OF_DENYING = { 'xquad-en': 3, 'xquad-zh': 4 }

const weighed = (weights, signals) =>
  Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * signals[name], 0)
const rounded = (weights) =>
  Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, Number(weight.toPrecision(2))]))
const inOrder = (lines, score) => lines.toSorted((a, b) => weighed(score, b.signals) - weighed(score, a.signals))

/** A set counts for more the larger it is, but not in proportion. */
const weightAmong = (rows) => (row) => rows.filter(({ set }) => set === row.set).length ** -0.25

function fitReading(rows, { score: scoring, confidence: deciding, declines }) {
  const answerable = rows.filter(({ lines }) => lines.some(({ isTrue }) => isTrue))
  const questions = answerable.map((row) => ({ ...row, weight: weightAmong(answerable)(row) }))
  const score = rounded(fitSoftmax(questions, scoring, PENALTY))
  const examples = rows
    .filter(({ lines }) => lines.length > 0)
    .map((row) => {
      const [{ signals }] = inOrder(row.lines, score)
      const peers = rows.filter(({ set, isPresent }) => set === row.set && isPresent === row.isPresent).length
      const size = rows.filter(({ set }) => set === row.set).length
      return {
        signals: Object.fromEntries(deciding.map((name) => [name, signals[name]])),
        isTrue: row.isPresent,
        weight: (((row.isPresent && COST_OF_DENYING[row.set]) || 1) * size ** 0.75) / peers,
      }
    })
  const unanswered = examples.filter(({ isTrue }) => !isTrue).map(({ signals }) => signals)
  const confidence = rounded(fitLogistic(examples, PENALTY).weights)
  const absent = unanswered.map((signals) => weighed(confidence, signals))
  const threshold = absent.sort((a, b) => a - b)[Math.floor(declines * absent.length)]
  return { score, confidence, bias: Number((-threshold).toFixed(2)) }
}

export const fitWeights = (rows) =>
  Object.fromEntries(
    Object.entries(READINGS).map(([reading, plan]) => [
      reading,
      fitReading(
        rows.filter((row) => row.reading === reading),
        plan,
      ),
    ]),
  )

export function writeWeights(weights) {
  const source = [
    '// Written by `npm run fit`.',
    "import type { LineWeights } from './line-score'",
    '',
    `export const LINE_WEIGHTS: LineWeights = ${JSON.stringify(weights, null, 2)}`,
  ]
  writeFileSync(join(root, 'src-main/core/search/line-weights.ts'), `${source.join('\n')}\n`)
}

/** The share of answers in the first line and the first four, and of "not found" with and without an answer. */
export function figuresOf(rows, weights) {
  const judged = rows.map(({ reading, lines, isPresent }) => {
    const { score, confidence, bias } = weights[reading]
    const ordered = inOrder(lines, score)
    const isDeclined = ordered.length === 0 || bias + weighed(confidence, ordered[0].signals) < 0
    return { isPresent, isDeclined, rank: ordered.findIndex(({ isTrue }) => isTrue) }
  })
  const [present, absent] = [true, false].map((wanted) => judged.filter(({ isPresent }) => isPresent === wanted))
  const share = (some, test) => Number((some.filter(test).length / some.length).toFixed(3))
  return {
    questions: rows.length,
    first: share(present, ({ rank }) => rank === 0),
    inFour: share(present, ({ rank }) => rank >= 0 && rank < 4),
    deniesPresent: share(present, ({ isDeclined }) => isDeclined),
    declinesAbsent: share(absent, ({ isDeclined }) => isDeclined),
  }
}
