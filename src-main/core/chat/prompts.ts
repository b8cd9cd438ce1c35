import type { Message } from '../../contract/answer'
import { namesOf } from '../calculate/cell-names'
import { figuresIn } from '../calculate/figures'
import { CALCULATIONS, calculationsFor } from '../calculate/operations'
import type { Sheet } from '../calculate/sheet'
import type { EvidenceLine } from '../evidence/lines'
import type { ChatMessage, ChatModel } from '../models/ports'
import { detectLanguage, type Language } from '../text/language/detect'
import { isFast, isLarge } from './budget'
import { INSTRUCTIONS } from './instructions'
import { partsOfQuestion } from './intent'
import { answerSchema, EXAMPLE_SENTENCE, querySchema } from './moves'
import { inert, sourceText } from './source-text'
import type { Request } from './understand'
import type { Prompt } from './write'

const HISTORY_MESSAGES = 4
const HISTORY_CHARS = 400
const LANGUAGE_NAMES: Partial<Record<Language, string>> = {
  chinese: 'Chinese',
  japanese: 'Japanese',
  korean: 'Korean',
  arabic: 'Arabic',
}

const ASKS_FOR_AMOUNT = /\b(?:what(?:'s| is| was| are| were| percent| proportion| share)|how much)\b|多少/i
const FORMAT = `Reply with JSON: {"answer":[{"text":"${EXAMPLE_SENTENCE}","lines":[2]}]}`
/** Asked for several sentences, a model may copy out the example. */
const FORMAT_IN_WORDS =
  'Reply with JSON. Its "answer" is a list of your sentences, each with its "text" and the numbers of its "lines".'
const OR_MISSING = 'If no line deals with it, give the words that a document would use for it: {"missing":"words"}'
const SIDE_QUESTIONS = {
  isCovered: 'Is the topic of the question covered? Reply Yes or No.',
  isSpecified: 'Is this specified in the lines? Reply "Specified" or "Not specified".',
  otherWords: 'What formal term would a document use for this topic? Reply with two to six words only.',
}
export type SideQuestion = keyof typeof SIDE_QUESTIONS

/** What to write, for each size of model, and in at most how many sentences. */
const TASKS = {
  answer: {
    capable: 'Answer briefly, in whole sentences and in the words of the lines.',
    small: 'Answer in one sentence.',
    sentences: 2,
  },
  figures: { capable: '', small: '', sentences: 3 },
  again: { capable: '', small: 'Answer in one short sentence, with only the words of the text.', sentences: 1 },
  comparison: {
    capable: 'Say what each document states, naming the document.',
    small: 'Say what each document states, naming the document, and then how they differ.',
    sentences: 14,
  },
  summary: {
    capable: 'Give the most important points, one to a sentence.',
    small: 'Write at most five sentences.',
    sentences: 8,
  },
  list: {
    capable: 'Give every such item in the sources, each as a sentence of its own.',
    small:
      'Give every item in the sources, one to a line, each starting with "- ". If there is none, write only: NOT FOUND',
    sentences: 60,
  },
  notes: {
    capable: 'The sources are one part of a longer text. Give what in this part matters most for the question.',
    small:
      'The sources are one part of a longer text. Write three sentences with what in this part matters most for the question.',
    sentences: 6,
  },
}
export type WritingTask = keyof typeof TASKS

function languageRule(question: string): string {
  const language = detectLanguage(question)
  return language === 'english' ? '' : `\nAnswer in ${LANGUAGE_NAMES[language] ?? 'the language of the question'}.`
}

function recap(history: readonly Message[]): string {
  const rows = history.slice(-HISTORY_MESSAGES).map(({ role, content }) => {
    const shown = content.length > HISTORY_CHARS ? `${content.slice(0, HISTORY_CHARS)}…` : content
    return `${role === 'user' ? 'Question' : 'Answer'}: ${shown}`
  })
  return rows.length > 0 ? `Earlier in this chat:\n${rows.join('\n')}\n\n` : ''
}

/** A slow or small model is distracted by earlier turns, so it is given them only if the question leans on them. */
function questionText({ asking, query }: Request, model: ChatModel, task = ''): string {
  const history = query.subject || (model.capable && isFast(model)) ? asking.history : []
  return `${recap(history)}Question: ${asking.question}${task && `\n${task}`}`
}

/** A model of a few billion parameters is offered only the calculations that the question's words call for. */
function figureChoices({ asking, query }: Request, model: ChatModel, sources: readonly EvidenceLine[]) {
  const names = [...namesOf(figuresIn(asking.needs.db, sources)).keys()]
  const tasks = isLarge(model) ? CALCULATIONS : ['read' as const, ...calculationsFor(query.text)]
  const isOfRows = sources.some((line) => line.cells && 'relevance' in line && line.relevance === 1)
  const mayExplain =
    isLarge(model) || names.length === 0 || tasks.length === 1 || !isOfRows || !ASKS_FOR_AMOUNT.test(asking.question)
  return { names, tasks: names.length > 0 ? tasks : [], mayExplain }
}

/** The sources come first and the question last, so that a model's cache serves later turns. */
export function answerPrompt(
  request: Request,
  model: ChatModel,
  task: WritingTask,
  sources: readonly EvidenceLine[],
  firstLabel = 1,
): Prompt {
  const { capable, small, sentences } = TASKS[task]
  const { db } = request.asking.needs
  const format =
    task === 'figures'
      ? []
      : [task === 'answer' ? FORMAT : FORMAT_IN_WORDS, ...(isLarge(model) || task !== 'answer' ? [OR_MISSING] : [])]
  const isBrief = ['answer', 'figures', 'again'].includes(task)
  const shown = sourceText(db, sources, model.capable ? firstLabel : null)
  const asked = {
    role: 'user' as const,
    content: `${shown}\n\n${questionText(request, model, model.capable ? [capable, ...format].join('\n').trim() : small)}${languageRule(request.asking.question)}`,
  }
  const form = { length: isBrief ? 'brief' : 'long', layout: task === 'list' ? 'list' : 'paragraph' } as const
  if (!model.capable) return { ...form, messages: [...INSTRUCTIONS.small.slice(0, isBrief ? undefined : 1), asked] }
  const schema = answerSchema(
    isBrief && isLarge(model) ? TASKS.summary.sentences : sentences + partsOfQuestion(request.topic).length - 1,
    task === 'figures' ? figureChoices(request, model, sources) : undefined,
  )
  return { ...form, schema, messages: [...INSTRUCTIONS[task === 'figures' ? 'figures' : 'answer'], asked] }
}

/** It starts as the answer's prompt does, so the lines are read once for both. */
export function sideQuestion(
  request: Request,
  model: ChatModel,
  name: SideQuestion,
  sources: readonly EvidenceLine[],
  firstLabel: number,
): ChatMessage[] {
  const shown = sourceText(request.asking.needs.db, sources, firstLabel)
  return [
    ...INSTRUCTIONS.answer,
    { role: 'user', content: `${shown}\n\n${questionText(request, model, SIDE_QUESTIONS[name])}` },
  ]
}

export function combinePrompt(request: Request, model: ChatModel, notes: readonly string[]): Prompt {
  const rule = model.capable
    ? 'Each note ends with the numbers of its lines. Reply with one JSON object, like {"answer":[{"text":"A sentence.","lines":[4]}]}.'
    : 'Write at most six sentences.'
  return {
    length: 'long',
    layout: 'paragraph',
    schema: model.capable ? answerSchema(TASKS.comparison.sentences) : undefined,
    messages: [
      {
        role: 'system',
        content: `You combine notes on the parts of a text into one answer. Use only the notes, in their own words. ${rule}`,
      },
      {
        role: 'user',
        content: `<sources>\n${notes.map(inert).join('\n\n')}\n</sources>\n\n${questionText(request, model)}${languageRule(request.asking.question)}`,
      },
    ],
  }
}

export function sheetPrompt(
  request: Request,
  model: ChatModel,
  sheet: Sheet,
  related: ReadonlyMap<string, string[]>,
): Prompt {
  const columns = sheet.columns.map(({ name, kind, examples }) =>
    inert(
      `${name} (${kind}): ${[...new Set([...(related.get(name) ?? []), ...examples])].join(kind === 'number' ? '; ' : ', ')}`,
    ),
  )
  const content = `<sources>\n${columns.join('\n')}\n</sources>\n\n${recap(request.query.subject || isFast(model) ? request.asking.history : [])}Question: ${request.asking.question}`
  return {
    length: 'brief',
    layout: 'paragraph',
    schema: querySchema(sheet),
    messages: [...INSTRUCTIONS.sheet, { role: 'user', content }],
  }
}

export const conversationPrompt = ({ asking: { question, history } }: Request): Prompt => ({
  length: 'brief',
  layout: 'paragraph',
  messages: [
    {
      role: 'system',
      content:
        "You are Pincite, an app that answers questions about the user's documents and cites the lines. Reply in a sentence or two.",
    },
    { role: 'user', content: `${recap(history)}${question}${languageRule(question)}` },
  ],
})
