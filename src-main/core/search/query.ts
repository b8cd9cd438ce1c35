import type { Message } from '../../contract/answer'
import { listDocuments } from '../store/catalogue'
import type { Db, DocIds } from '../store/connection'
import { detectLanguage, type Language } from '../text/language/detect'
import { splitSentences } from '../text/language/sentences'
import { keywordsOf } from '../text/language/terms'
import { withAbbreviations } from './abbreviations'
import { subjectOf } from './follow-up'
import { favourOf, type Naming, namingsIn } from './named-documents'

const EXACT =
  /["“「]([^"“”「」]{3,120})["”」]|\b((?:table|figure|exhibit|appendix|schedule|annex|note|item) \d+[a-z]?\b|[a-z]{1,8}[-_/]?\d[\d_/-]{2,}[a-z\d]*|\d{1,3}(?:,\d{3})+(?:\.\d+)?)/gi
/** "FY2022" is a year, which a document may write in any number of ways. */
const FISCAL_PERIOD = /^(?:fy|cy|q[1-4])[-_/]?\d{2,5}$/i

/** It says where to look, and no document uses these words of itself. */
const IN_THIS_FILE = / (?:in|according to|from) (?:this|the attached|these) (?:file|document|pdf)s?\b/i
const FEW_DOCUMENTS = 3

/** A question, made ready for search. */
export type Query = {
  /** What is asked, with the other form of any abbreviation that the documents define. */
  question: string
  /** The same without the names of documents. They say where to look, and not what for. */
  topic: string
  /** Earlier questions that a follow-up leans on. */
  subject: string
  /** The rest of the message, such as how to word the answer. It counts for little. */
  aside: string
  /** Subject and question together: what the models read and the user is shown. */
  text: string
  language: Language
  /** Quoted phrases, identifiers and amounts, which must match to the letter. */
  exact: string[]
  namings: Naming[]
  /** By document id. See `favourOf`. */
  favour: ReadonlyMap<string, number>
  /** The ids of all the documents in scope. */
  searched: readonly string[]
}

/** In "What was revenue? Round to millions.", the question is the first sentence. */
function separateAside(message: string): { asked: string; aside: string } {
  const sentences = splitSentences(message).map(({ start, end }) => message.slice(start, end))
  const last = sentences.findLastIndex((sentence) => /[?？؟]$/.test(sentence))
  const asked = sentences.slice(0, last + 1).join(' ')
  return keywordsOf(asked).length > 1
    ? { asked, aside: sentences.slice(last + 1).join(' ') }
    : { asked: message, aside: '' }
}

function withoutNames(question: string, namings: readonly Naming[]): string {
  const names = namings.filter(({ inTitle, strength }) => inTitle && strength > 0.5).map(({ name }) => name)
  const topic = names.reduce((text, name) => text.replaceAll(`${name}'s`, ' ').replaceAll(name, ' '), question)
  return keywordsOf(topic).length > 0 ? topic : question
}

export function buildQuery(db: Db, docIds: DocIds, message: string, history: readonly Message[]): Query {
  const documents = listDocuments(db, docIds)
  const { asked, aside } = separateAside(message)
  const subject = subjectOf(message, history)
  const own = namingsIn(db, message, documents)
  // "And Adidas?" keeps the earlier topic but not the earlier company.
  const namings = own.some(({ inTitle }) => inTitle) ? own : [...own, ...namingsIn(db, subject, documents)]
  const favour = favourOf(db, /\d{4}/.test(message) ? message : `${subject} ${message}`, namings, documents)
  const question = withAbbreviations(db, docIds, asked.replace(IN_THIS_FILE, ''))
  return {
    question,
    topic: withoutNames(question, namings),
    subject,
    aside,
    text: `${subject} ${question}`.trim(),
    language: detectLanguage(message),
    exact: Array.from(asked.matchAll(EXACT), ([, quoted, bare]) => quoted ?? bare ?? '').filter(
      (text) => !FISCAL_PERIOD.test(text),
    ),
    namings,
    favour,
    searched: documents.map(({ id }) => id),
  }
}

/** The documents that the question favours most, or else the whole scope. */
export function likeliestDocuments({ favour }: Query, docIds: DocIds): DocIds {
  const most = favour.values().reduce((high, value) => Math.max(high, value), 0)
  return most >= 0.3 ? [...favour].filter(([, value]) => value > 0.9 * most).map(([id]) => id) : docIds
}

/** The documents that the question is about, if they are few enough to look into each. */
export function fewDocumentsMeant(query: Query, docIds: DocIds): readonly string[] {
  const meant = likeliestDocuments(query, docIds) ?? query.searched
  return meant.length <= FEW_DOCUMENTS ? meant : []
}
