import type { Answer, Sentence } from '../../contract/answer'
import type { Block } from '../../contract/document'
import { distinctNotices, type Notice, notice } from '../../contract/notice'
import { formatNotice } from '../../contract/words'
import { cite } from '../evidence/cite'
import { spanOf, toRanges } from '../evidence/spans'
import { isAboutOcr } from '../formats/page-warnings'
import { escapeMarkup, toMarkdown } from '../text/document/markdown'
import { detectLanguage } from '../text/language/detect'
import type { Asking } from './asking'
import { type Body, plainly } from './body'
import { coverageOf, type Plan } from './plan'
import type { Request } from './understand'

/** Words of our own are in the language of the question, where we have them in it. */
export const inWords = ({ question }: Asking, phrase: Notice) =>
  formatNotice(detectLanguage(question) === 'chinese' ? 'zh' : 'en', phrase)

/** A paper's own `[12]` must not pass for one of our markers. */
const escapeReferences = (text: string) => escapeMarkup(text).replace(/\[(\d+(?:, ?\d+)*)\\?\]/g, '\\[$1\\]')

function withMarkers(blocks: readonly Block[], sentences: readonly Sentence[]): string {
  const lines = sentences.map((sentence) => ({
    ...sentence,
    suffix: sentence.citations.length > 0 ? ` [${sentence.citations.join(', ')}]` : '',
  }))
  return toMarkdown(blocks, lines, escapeReferences)
}

export function reply(
  { asking, trail }: Pick<Request, 'asking' | 'trail'>,
  { blocks, judged }: Body,
  fields: Partial<Answer> = {},
): Answer {
  const { sentences, citations } = cite(asking.needs.db, judged)
  return {
    status: 'answered',
    answer: withMarkers(blocks, sentences),
    sentences,
    blocks,
    citations,
    mode: 'quote',
    model: null,
    usage: trail.usage,
    notices: distinctNotices(trail.notices),
    nearest: [],
    coverage: null,
    ...fields,
  }
}

export const writtenBy = ({ model, reading }: Plan) => (model ? { mode: reading, model: model.name } : {})

/** A model has read every line of the document, and every page of it could be read. */
export const isReadInFull = ({ readInFull, searched, model }: Plan, docId: string) =>
  model?.capable === true &&
  readInFull.includes(docId) &&
  searched.some(({ id, warnings }) => id === docId && warnings.every(isAboutOcr))

export function notFound(plan: Plan, fields: Partial<Answer> = {}): Answer {
  const { asking, best, searched } = plan
  const absence =
    fields.mode && !asking.signal.aborted && searched.every(({ id }) => isReadInFull(plan, id)) ? 'whole' : 'passages'
  const phrase = absence === 'whole' ? notice('reply.notThere', { count: searched.length }) : notice('reply.notFound')
  return reply(plan, plainly(inWords(asking, phrase)), {
    ...fields,
    status: 'not_found',
    absence,
    nearest: toRanges(best).map((range) => spanOf(asking.needs.db, range)),
    coverage: coverageOf(plan),
  })
}
