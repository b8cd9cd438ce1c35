import type { Answer, Coverage, Sentence } from '../../contract/answer'
import type { Block } from '../../contract/document'
import { cite } from '../evidence/cite'
import type { EvidenceLine } from '../evidence/lines'
import { spanOf, toRanges } from '../evidence/spans'
import { escapeMarkup, toMarkdown } from '../text/document/markdown'
import { detectLanguage } from '../text/language/detect'
import { type Asking, baseAnswer } from './asking'
import { type Body, plainly } from './body'

const SET_PHRASES = {
  noDocuments: [
    'There are no documents to search yet. Add a file, then ask again.',
    '还没有可供查找的文档。请先添加文件，再提问。',
  ],
  documentsGone: [
    'The documents that were chosen for this are no longer in the library.',
    '为此选定的文档已不在文库中。',
  ],
  notFound: ['The documents do not appear to answer this.', '文档中似乎没有这个问题的答案。'],
  recap: ['So far you have asked: ', '你之前问过：'],
  introduction: [
    'Hello. Ask about your documents, and I will point to the lines that answer.',
    '你好。请就你的文档提问，我会指出答案所在的原文。',
  ],
} as const

export const setPhrase = (name: keyof typeof SET_PHRASES, question: string) =>
  SET_PHRASES[name][detectLanguage(question) === 'chinese' ? 1 : 0]

/** A paper's own `[12]` must not pass for one of our markers. */
const escapeReferences = (text: string) => escapeMarkup(text).replace(/\[(\d+(?:, ?\d+)*)\\?\]/g, '\\[$1\\]')

function withMarkers(blocks: readonly Block[], sentences: readonly Sentence[]): string {
  const lines = sentences.map((sentence) => ({
    ...sentence,
    suffix: sentence.citations.length > 0 ? ` [${sentence.citations.join(', ')}]` : '',
  }))
  return toMarkdown(blocks, lines, escapeReferences)
}

export function reply(asking: Asking, { blocks, judged }: Body, fields: Partial<Answer> = {}): Answer {
  const { sentences, citations } = cite(asking.needs.db, judged)
  return {
    ...baseAnswer(asking),
    status: 'answered',
    answer: withMarkers(blocks, sentences),
    sentences,
    blocks,
    citations,
    ...fields,
  }
}

export function notFound(
  asking: Asking,
  nearest: readonly EvidenceLine[],
  coverage: Coverage,
  fields: Partial<Answer> = {},
): Answer {
  const spans = toRanges(nearest).map((range) => spanOf(asking.needs.db, range))
  return reply(asking, plainly(setPhrase('notFound', asking.question)), {
    ...fields,
    status: 'not_found',
    nearest: spans,
    coverage,
  })
}
