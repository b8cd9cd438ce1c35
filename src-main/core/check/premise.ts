import type { Cell } from '../../contract/document'
import { LEANS_ON_PREVIOUS } from '../evidence/surroundings'
import { presence, termSetOf } from '../text/language/match'
import { joinText } from '../text/language/scripts'
import { type CandidateLine, CLAUSE_NUMBER } from './candidates'
import type { Claim } from './claim'
import { states } from './figures/compare'
import { columnNameOf, isAmount } from './figures/named-cells'
import type { Library } from './library'
import { withPartiesNamed } from './parties'

const MOST_CELLS = 8
const ITEM_LABEL = /^\(?(?:[a-z]|[ivx]{1,4}|\d\d?)[.)] /

/** A cell as a sentence, with `figure` in the place of its text. */
export function spelledOut(cell: Cell, figure: string): string {
  const { rowGroup, rowLabel, value } = cell
  const header = columnNameOf(cell)
  const row = [rowGroup, rowLabel].filter(Boolean).join(': ')
  if (/\p{sc=Han}/u.test(`${row}${header}`)) return `${row}${header ? `的${header}` : ''}为${figure}。`
  const verb = value === null ? 'is' : 'was'
  if (!header || !row) return `${row || header} ${verb} ${figure}.`
  return /\d{4}/.test(header) ? `${row} ${verb} ${figure} in ${header}.` : `For ${row}, ${header} ${verb} ${figure}.`
}

/** The model cannot tell that 壹万贰仟 is 12,000. Code can, and gives it the claim's way of writing the figure. */
function withFiguresAsClaimed({ text, quantities }: CandidateLine, claim: Claim): string {
  return quantities
    .filter((source) => isAmount(source) && !source.isDoubtful)
    .sort((a, b) => b.start - a.start)
    .reduce((done, source) => {
      const same = claim.quantities.find((figure) => states(source, figure) && source.isNegative === figure.isNegative)
      if (!same || (same.text === source.text && same.currencies.length === 0)) return done
      return done.slice(0, source.start) + same.written + done.slice(source.start + source.written.length)
    }, text)
}

function sentenceOf(line: CandidateLine, claim: Claim, library: Library): string {
  const cells = library.cellsAround(line).filter((cell) => cell.line === line.n)
  if (cells.length > 0)
    return cells
      .slice(0, MOST_CELLS)
      .map((cell) => spelledOut(cell, cell.text))
      .join(' ')
  const text = withFiguresAsClaimed(line, claim).replace(CLAUSE_NUMBER, '').replace(ITEM_LABEL, '')
  return withPartiesNamed({ ...line, text }, claim, library)
}

/**
 * Lines as a reader would have them: after their lead-ins and a pronoun's subject, and under the title or the heading
 * where the claim leans on that. `facts` stand in for the rows of a table.
 */
export function premiseOf(
  claim: Claim,
  lines: readonly CandidateLine[],
  facts: readonly string[],
  library: Library,
): string {
  const own = facts.length > 0 ? lines.filter(({ cells }) => !cells) : lines
  const read = own.flatMap((line) => {
    const needsPrevious = claim.keywords.some(
      (word) => presence(word, line.previous) === 1 && lines.every(({ terms }) => presence(word, terms) === 0),
    )
    const before = LEANS_ON_PREVIOUS.test(line.text) || (needsPrevious && line === lines[0]) ? [line.n - 1] : []
    return [...library.linesAt(line.docId, line.cells ? [] : [...line.needs, ...before]), line]
  })
  const ordered = [...new Set(read)].sort((a, b) => a.docId.localeCompare(b.docId) || a.n - b.n)
  const sentences = ordered.map((line) => sentenceOf(line, claim, library))
  // "Shall not: sail" is read as two statements, and "shall not sail" as one.
  const joined = sentences.map((text, i) => (/^\p{Ll}/u.test(sentences[i + 1] ?? '') ? text.replace(/:$/, '') : text))
  const body = joinText([...joined, ...facts])

  const held = termSetOf(body)
  const wanted = claim.keywords.filter((word) => presence(word, held) === 0)
  const above = lines.flatMap((line) => [line.title, line.section?.replace(/§\S+/, '') ?? ''])
  const headings = [...new Set(above)].filter((text) => wanted.some((word) => presence(word, termSetOf(text)) === 1))
  return [...headings.map((text) => `${text}.`), body].join(' ')
}
