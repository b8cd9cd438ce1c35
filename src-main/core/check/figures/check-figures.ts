import { notice } from '../../../contract/notice'
import type { Quantity } from '../../text/language/quantities'
import type { CandidateLine } from '../candidates'
import type { Claim } from '../claim'
import type { Evidence } from '../evidence'
import type { Library } from '../library'
import { type Verdict, weakest } from '../verdict'
import { hasNumber, kindOf, statedIn } from './compare'
import { agree, datesOf } from './dates'
import type { Finding } from './finding'
import { computed, refuted, stated } from './in-prose'
import { TableCheck } from './in-tables'
import { isAmount, phrasesAround, rowsNamedIn } from './named-cells'

const MOST_TABLES = 4

export type FigureCheck = {
  /** The gravest thing that is wrong with a figure. */
  fault: Verdict | null
  /** The lines that confirm figures. */
  lines: CandidateLine[]
  /** Those of them whose named cells do. `isAllInRows`: no amount rests on anything else. */
  rows: CandidateLine[]
  isAllInRows: boolean
  isTrendConfirmed: boolean
  /** What the tables say, in sentences. */
  facts: string[]
  /** How each computed figure was confirmed. */
  sums: string[]
}

/** The parts of a date may each be in the source, and the date still not. */
function otherDate(claim: Claim, [main, ...others]: readonly CandidateLine[], isClose: boolean): Verdict | null {
  if (!main || main.cells) return null
  const given = [main, ...others].flatMap(({ text }) => datesOf(text))
  const claimed = datesOf(claim.text)
  const wrong = claimed.find((date) => !given.some((other) => agree(date, other)))
  const rivals = datesOf(main.text).filter((date) => !claimed.some((own) => agree(date, own)))
  if (!wrong || rivals.length === 0) return null
  const source = rivals.map(({ written }) => written)
  const note = notice('verdict.differs', { said: `“${wrong.written}”`, source: `“${source.join('”, “')}”` })
  const differing = { said: [wrong.written], source }
  return { support: isClose ? 'unsupported' : 'partial', reason: 'figure_differs', note, differing, lines: [main] }
}

/** Each figure must be stated by the claim's lines, be in the cell that it names, or follow from those. */
export function checkFigures(claim: Claim, evidence: Evidence, library: Library): FigureCheck {
  const { chosen, nearest, candidates, isClose } = evidence
  const amounts = claim.quantities.filter(isAmount).sort((a, b) => a.start - b.start)
  // A row says little, and is seldom near a sentence in meaning. It is known by its figure and its label.
  const telling = candidates.filter(
    (line) =>
      line.cells &&
      amounts.some((figure) => line.quantities.some((own) => hasNumber(own, figure, line.scale))) &&
      rowsNamedIn(
        claim.text,
        library.cellsAround(line).filter((cell) => cell.line === line.n),
      )[0]?.isWhole,
  )
  const lines = [...new Set([...chosen, ...telling, ...nearest.map(({ line }) => line)])]
  const rows = lines.filter((line) => library.cellsAround(line).some((cell) => cell.line === line.n))
  const tables = [...Map.groupBy(rows, ({ docId, blockStart }) => `${docId} ${blockStart}`).values()]
    .flatMap(([row]) => (row ? new TableCheck(claim, row, library) : []))
    .slice(0, MOST_TABLES)
  const phrases = phrasesAround(claim.text, amounts)
  const prose = lines.filter((line) => !rows.includes(line))
  const isAboutTable = telling.length > 0 || rows.includes(lines[0] as CandidateLine)

  function findingFor(figure: Quantity): Finding {
    const phrase = phrases[amounts.indexOf(figure)]
    if (phrase === undefined) return stated(figure, claim, lines) ?? refuted(figure, claim, lines, isClose)
    const inTables = tables.flatMap((table) => table.check(figure, phrase) ?? [])
    const faulted =
      inTables.find(({ fault }) => fault?.support === 'unsupported') ?? inTables.find(({ fault }) => fault)
    const inProse = stated(
      figure,
      claim,
      isAboutTable && faulted ? prose.filter((line) => chosen.includes(line)) : prose,
    )
    return (
      // One table may state the scale that another leaves to the top of its chapter.
      inTables.find(({ fault }) => fault?.reason === 'scale_left_out') ??
      inTables.find(({ fault }) => !fault) ??
      inProse ??
      (isAboutTable ? faulted : null) ??
      // A label, a header or a cell of words may hold it too.
      (faulted ? null : stated(figure, claim, rows)) ??
      computed(figure, claim, [...lines, ...evidence.earlier]) ??
      refuted(figure, claim, lines, isClose)
    )
  }

  // A number in words may only count what the sentence lists, and another may stand in a line that was not chosen.
  const isLoose = ({ figure, fault }: Finding) =>
    fault?.reason === 'figure_missing' &&
    ((kindOf(figure) === null && !/\d/.test(figure.text) && !figure.isMonth && !figure.isScaled) ||
      candidates.some((line) => statedIn(line.quantities, figure, line.scale)))
  const findings = claim.quantities.map(findingFor)
  const isRowNamed = rows.some((line) => chosen.includes(line))
  const [trend] =
    isAboutTable || isRowNamed || findings.some(({ fact }) => fact)
      ? tables.flatMap((table) => table.trend() ?? [])
      : []
  const settled = [...(trend ? [trend] : []), ...findings.filter((finding) => !isLoose(finding))]
  const faults = settled.flatMap(({ fault, lines: own }) =>
    fault ? { ...fault, lines: own.length > 0 ? own : chosen } : [],
  )
  const dated = otherDate(claim, lines, isClose)
  const elsewhere = findings.filter((finding) => isLoose(finding) && /\d/.test(finding.figure.text))
  const doubts = elsewhere.flatMap(({ fault }): Verdict[] =>
    fault ? [{ ...fault, support: 'partial', lines: chosen }] : [],
  )
  return {
    fault: weakest([...(dated ? [dated] : []), ...faults, ...doubts]) ?? null,
    lines: [...new Set(settled.flatMap((finding) => finding.lines))],
    rows: [...new Set(settled.flatMap((finding) => (finding.fact ? finding.lines : [])))],
    isAllInRows: findings.every(({ figure, fact, fault }) => (isAmount(figure) ? fact : !fault)),
    isTrendConfirmed: Boolean(trend?.fact),
    // Beside a change that is given, the two figures behind it only confuse the model.
    facts: [
      ...new Set(
        settled.flatMap((each) => (each === trend && findings.some(({ formula }) => formula) ? [] : (each.fact ?? []))),
      ),
    ],
    sums: findings.flatMap(({ figure, formula }) => (formula ? `${formula} = ${figure.written}` : [])),
  }
}
