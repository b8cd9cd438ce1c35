import type { Message } from '../../contract/answer'
import { detectLanguage, type Language } from '../language/detect'
import type { Db, DocIds } from '../store/connection'
import { abbreviationsNear } from '../store/definitions'
import { subjectOf } from './follow-up'

const MAX_EXPANSIONS = 3

/** A question, made ready for search. */
export type Query = {
  /** The user's words, with the other form of any abbreviation that the documents define. */
  question: string
  /** Earlier questions that a follow-up leans on. */
  subject: string
  /** Both together: what the models read and the user is shown. */
  text: string
  language: Language
}

const wordPattern = (phrase: string, flags = '') =>
  new RegExp(`(?<![A-Za-z])${phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}s?(?![A-Za-z])`, flags)

function withAbbreviations(db: Db, docIds: DocIds, text: string): string {
  let expanded = text
  const done = new Set<string>()
  for (const { term, expansion } of abbreviationsNear(db, docIds, text)) {
    const [short, long] = [wordPattern(term), wordPattern(expansion, 'i')]
    const [hasShort, hasLong] = [short.test(expanded.replace(long, '')), long.test(expanded)]
    if (hasShort === hasLong || done.has(term) || done.size === MAX_EXPANSIONS) continue
    expanded = expanded.replace(hasShort ? short : long, (found) => `${found} (${hasShort ? expansion : term})`)
    done.add(term)
  }
  return expanded
}

export function buildQuery(db: Db, docIds: DocIds, text: string, history: readonly Message[]): Query {
  const question = withAbbreviations(db, docIds, text)
  const subject = subjectOf(text, history)
  return { question, subject, text: `${subject} ${question}`.trim(), language: detectLanguage(text) }
}
