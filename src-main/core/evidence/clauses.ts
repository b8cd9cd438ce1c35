import type { Db } from '../store/connection'
import { findClause } from '../store/content'
import { textWeight } from '../text/language/scripts'
import { namesFor, referencesIn } from '../text/outline/references'
import { scaleIn } from '../text/tables/measures'
import { isCaption, isWithin } from './captions'
import { type EvidenceLine, keyOf, loadLines } from './lines'
import { linesAt } from './surroundings'

// A line is cited alone, but seldom read alone.

/** By `textWeight`. Of a longer paragraph, only the sentence that answers is given. */
const MOST = { paragraph: 700, clause: 1500, tableCaption: 60 }
const LINES_AROUND = 30
const MOST_SECTION_LINES = 400
const QUALIFIES =
  /^(?:\S{1,8} )?(?:however|but|provided|except|save|unless|notwithstanding|nothing in|the (?:foregoing|above|preceding)|(?:this|that|these|such|the) (?:\w+ )?(?:limits?|limitations?|caps?|exclusions?|restrictions?) (?:\w+ ){0,5}?not apply)\b|^(?:\S{1,8} )?(?:但|除非|前款|上述.{0,8}不适用)/i
const GIVES_WAY_TO =
  /\b(?:subject to|except|save|other than|notwithstanding)\b[^.;]{0,60}(?:\.\d[^.;]{0,20})*|除.{0,20}外/gi

export const weightOf = (lines: readonly EvidenceLine[]) => lines.reduce((sum, { text }) => sum + textWeight(text), 0)
export const unique = <L extends EvidenceLine>(lines: readonly L[]) => [
  ...new Map(lines.map((line) => [keyOf(line), line])).values(),
]
export const isInClause = ({ section }: EvidenceLine) => /§|第.+[条條]/.test(section ?? '')

/** All the lines of a numbered clause or an attachment, with its parts. None if the document has no such thing. */
export function clauseCalled(db: Db, docId: string, reference: string, from: string | null = null): EvidenceLine[] {
  for (const name of namesFor(reference, from)) {
    const block = findClause(db, docId, name)
    if (!block) continue
    const lines = loadLines(db, docId, Math.max(1, block.first - 1), block.first + MOST_SECTION_LINES)
    const end = lines.findIndex(({ n, section }) => n > block.first && !isWithin(section, name))
    return lines.slice(0, end < 0 ? undefined : end).filter(({ section }) => isWithin(section, name))
  }
  return []
}

/** Where a row such as "Share of total" comes after each of several others, only the one above says whose it is. */
function ownerOfRow(db: Db, row: EvidenceLine): EvidenceLine[] {
  const around = loadLines(db, row.docId, Math.max(1, row.n - LINES_AROUND), row.n + LINES_AROUND)
  const rows = around.filter(({ blockStart, cells }) => cells && blockStart === row.blockStart)
  const byLabel = Map.groupBy(rows, ({ cells }) => cells?.[0])
  const namesakesOf = ({ cells }: EvidenceLine) => byLabel.get(cells?.[0]) ?? []
  const ownerOf = (owned: EvidenceLine) =>
    rows.filter((above) => above.n === owned.n - 1 && namesakesOf(above).length === 1)
  const namesakes = namesakesOf(row)
  return namesakes.length > 1 && namesakes.every((one) => ownerOf(one).length > 0) ? ownerOf(row) : []
}

/** A row with the names of its columns, and with its table's caption if that is short or gives the unit. */
const rowWithHeader = (db: Db, line: EvidenceLine) => [
  ...linesAt(db, line, line.needs).filter(
    ({ cells, text, title }) => text !== title && (cells || scaleIn(text) || textWeight(text) <= MOST.tableCaption),
  ),
  ...ownerOfRow(db, line),
  line,
]

/** The pieces of a long sentence, which is stored as several lines. */
function sentenceOf(line: EvidenceLine, block: readonly EvidenceLine[]): EvidenceLine[] {
  const ends = ({ text }: EvidenceLine) => /[.!?。！？]["”')）]?$/.test(text)
  const first = block.findLast((other) => other.n < line.n && ends(other))?.n ?? 0
  const last = block.find((other) => other.n >= line.n && ends(other))?.n ?? Number.POSITIVE_INFINITY
  return block.filter(({ n }) => n > first && n <= last)
}

/** What follows a clause and takes something back from it, and the clauses that it gives way to. */
function exceptionsTo(db: Db, core: readonly EvidenceLine[], after: readonly EvidenceLine[]): EvidenceLine[][] {
  const { docId = '', section = null } = core[0] ?? {}
  const refersToIt = ({ text }: EvidenceLine) => referencesIn(text).some((name) => section?.endsWith(name))
  const takesBack = (line: EvidenceLine, i: number) =>
    (i < 2 && QUALIFIES.test(line.text)) || (refersToIt(line) && /\bnot\b|\bnothing\b|不/i.test(line.text))
  const following = after.filter((line) => !isCaption(line)).filter(takesBack)
  const named = core.flatMap(({ text }) => text.match(GIVES_WAY_TO) ?? []).flatMap(referencesIn)
  return [
    ...following.map((line) => [line, ...after.filter(({ needs }) => needs.includes(line.n))]),
    ...named.map((reference) => clauseCalled(db, docId, reference, section)),
  ]
}

/**
 * A line with what belongs to it: a row's header, an item's lead-in, a lead-in's list. In a text that sets rules, also
 * the rest of its paragraph and its exceptions. What would make it longer than `most` is left out.
 */
export function wholeClause(db: Db, line: EvidenceLine, isRule: boolean, most = MOST.clause): EvidenceLine[] {
  if (line.cells) return unique(rowWithHeader(db, line))
  const around = loadLines(db, line.docId, Math.max(1, line.n - LINES_AROUND), line.n + LINES_AROUND)
  const block = around.filter(({ blockStart }) => blockStart === line.blockStart)
  const sentence = sentenceOf(line, block)
  // It starts at the sentence that answers, so that the first citation is that one.
  const onward = block.filter(({ n }) => n >= (sentence[0]?.n ?? line.n))
  const wholes = isRule ? [weightOf(onward) <= MOST.paragraph ? onward : [], sentence] : []
  const core = wholes.find((lines) => lines.length > 0 && weightOf(lines) <= most) ?? [line]
  const last = core.at(-1) ?? line
  const after = around.filter(({ n }) => n > last.n)
  const list = /[:：—]$/.test(last.text) ? after.filter(({ needs }) => needs.includes(last.n)) : []
  // A title or a lead-in says nothing until something follows it.
  const rest = list.length === 0 && (isCaption(last) || /[:：]$/.test(last.text)) ? after.slice(0, 1) : list
  const exceptions = isRule ? exceptionsTo(db, core, after.slice(rest.length)) : []

  const lines = [...linesAt(db, line, line.needs), ...core]
  for (const more of [...rest.map((item) => [item]), ...exceptions])
    if (weightOf([...lines, ...more]) <= most || more[0] === rest[0]) lines.push(...more)
  return unique(lines)
}
