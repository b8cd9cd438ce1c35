import { passageScope } from '../store/catalogue'
import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import type { DocumentRecord } from '../store/documents'
import { frequencyWithin, passagesHolding, termFrequency } from '../store/keyword-index'
import { fold } from '../text/language/fold'
import { functionWordsIn, phrasesOf } from '../text/language/terms'
import { MAX_NAME_WORDS, type Titles, titlesOf, WORD } from './titles'

/** A name that is in no title still points at a document, if nearly all its uses are in this few of them. */
const MAX_OWNERS = 3
const OWNED_SHARE = 0.9
/** A word in more passages than this is no name of a few documents. */
const MAX_OWNED_PASSAGES = 5000
const OPENING_LINES = 25
/** Where a file name gives no year, the opening lines are read for one, in up to this many documents. */
const MAX_OPENED = 200
/** How far the other documents under a name fall behind the one of the right year or kind. */
const EDITION_GAP = 0.5

/** A name in a question, and the documents that go by it. `strength`, up to 1, is how surely it means them. */
export type Naming = { name: string; docIds: string[]; strength: number; inTitle: boolean }

const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/g

/** Every run of up to `MAX_NAME_WORDS` items, longest first. */
function runsOf<T>(items: readonly T[]): T[][] {
  const lengths = Array.from({ length: MAX_NAME_WORDS }, (_, i) => MAX_NAME_WORDS - i)
  return lengths.flatMap((length) => items.slice(length - 1).map((_, i) => items.slice(i, i + length)))
}

function shareHeld(db: Db, name: string, owners: readonly string[]): number {
  const total = termFrequency(db, 'words', phrasesOf(name))
  return total > 0 ? frequencyWithin(db, phrasesOf(name), passageScope(db, owners)) / total : 1
}

/** Names that a title or file name holds, however it spaces them: "Best Buy" names BESTBUY_2023.pdf. */
function namesInTitles(db: Db, question: string, titles: Titles): Naming[] {
  const used = new Set<number>()
  const isGrammar = functionWordsIn(question)
  const namings: Naming[] = []
  const add = (name: string, owners: readonly { id: string }[]) => {
    const docIds = owners.map(({ id }) => id)
    namings.push({ name, docIds, strength: shareHeld(db, name, docIds) ** 2, inTitle: true })
  }
  for (const run of runsOf([...question.matchAll(WORD)])) {
    const first = run[0]
    const last = run.at(-1)
    if (!first || !last || run.some(({ index }) => used.has(index))) continue
    const key = fold(run.map(([word]) => word).join(''))
    if (key.length < 3 || !/^\p{L}/u.test(first[0]) || isGrammar(first[0]) || /^\d/.test(last[0])) continue
    const owners = titles.spelling(key)
    const isWholeTitle = () =>
      owners.some(({ words }) => words.filter((word) => /^\D/.test(word)).join('') === key + key)
    if (owners.length === 0 || !(/^\p{Lu}/u.test(first[0]) || isWholeTitle())) continue
    for (const { index } of run) used.add(index)
    add(question.slice(first.index, last.index + last[0].length), owners)
  }
  // Chinese has no spaces or capitals to mark a name, so the title is sought in the question instead.
  const folded = fold(question)
  for (const word of titles.chineseWords) if (folded.includes(word)) add(word, titles.spelling(word))
  return namings
}

/** Capitalised words that only a few documents use, such as a ticker or a company whose file has a serial number. */
function namesInText(db: Db, question: string, documents: readonly DocumentRecord[]): Naming[] {
  const names = question.match(/(?<=\s)\p{Lu}\p{L}{2,}(?: \p{Lu}\p{L}+)*/gu)
  if (!names) return []
  const inScope = new Set(documents.map(({ id }) => id))
  return names.flatMap((name) => {
    if (termFrequency(db, 'words', phrasesOf(name), MAX_OWNED_PASSAGES) === MAX_OWNED_PASSAGES) return []
    const counts = passagesHolding(db, phrasesOf(name)).filter(({ docId }) => inScope.has(docId))
    const most = counts[0]?.passages ?? 0
    const docIds = counts.filter(({ passages }) => passages >= most / 5).map(({ docId }) => docId)
    const isOwned = docIds.length > 0 && docIds.length <= MAX_OWNERS && shareHeld(db, name, docIds) >= OWNED_SHARE
    return isOwned ? [{ name, docIds, strength: 0.5, inTitle: false }] : []
  })
}

/** The documents that a question names, by title, file name or a name that only they use. */
export function namingsIn(db: Db, question: string, documents: readonly DocumentRecord[]): Naming[] {
  const titled = namesInTitles(db, question, titlesOf(documents))
  if (documents.length === 1 || titled.some(({ strength }) => strength > 0.5)) return titled
  return [...titled, ...namesInText(db, question, documents)]
}

const marksIn = (text: string) =>
  Array.from(fold(text).match(/q[1-4]|(?<!\d)(?:10|20|8)-?[kqf](?![a-z])/g) ?? [], (mark) => mark.replace('-', ''))

/** The years, in order, and the marks ("Q2", "10-K") that a question gives. */
type Edition = { years: string[]; marks: string[] }

/** How well a document fits the edition that is asked for. The latest year counts most. */
function editionFit(db: Db, asked: Edition, document: DocumentRecord, readOpening: boolean): number {
  if (asked.years.length === 0 && asked.marks.length === 0) return 0
  const label = `${document.name} ${document.title}`
  const markFit = asked.marks.length > 0 ? marksIn(label).filter((mark) => asked.marks.includes(mark)).length / 2 : 0
  if (asked.years.length === 0) return markFit
  const opening = () =>
    getLines(db, document.id, 1, OPENING_LINES)
      .map(({ text }) => text)
      .join(' ')
  const years: string[] = label.match(YEAR) ?? (readOpening ? opening().match(YEAR) : null) ?? []
  if (years.includes(asked.years.at(-1) ?? '')) return 1 + markFit
  return (asked.years.some((year) => years.includes(year)) ? 0.5 : 0) + markFit
}

/** How strongly the question favours each document. Those that it does not are left out. */
export function favourOf(
  db: Db,
  question: string,
  namings: readonly Naming[],
  documents: readonly DocumentRecord[],
): Map<string, number> {
  const favour = new Map<string, number>()
  if (documents.length === 1) return favour
  const asked = { years: (question.match(YEAR) ?? []).toSorted(), marks: marksIn(question) }
  if (namings.length + asked.years.length + asked.marks.length === 0) return favour
  // A year alone is a weak sign: a report also covers the years before it.
  const groups = namings.length > 0 ? namings : [{ docIds: documents.map(({ id }) => id), strength: 0 }]
  for (const { docIds, strength } of groups) {
    const members = new Set(docIds)
    const fits = documents
      .filter(({ id }) => members.has(id))
      .map((document) => ({
        id: document.id,
        fit: editionFit(db, asked, document, strength > 0 && members.size <= MAX_OPENED),
      }))
    const best = fits.reduce((most, { fit }) => Math.max(most, fit), 0)
    for (const { id, fit } of fits) {
      const value =
        strength > 0 ? strength * (1 - EDITION_GAP * (best > 0 ? 1 - fit / best : 0)) : 0.1 * Math.min(fit, 1)
      if (value > 0) favour.set(id, Math.max(value, favour.get(id) ?? 0))
    }
  }
  return favour
}
