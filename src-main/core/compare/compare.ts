import { type Change, type Compared, type ComparedRow, type Piece, Subject } from '../../contract/comparison'
import { notice } from '../../contract/notice'
import { loadLines } from '../evidence/lines'
import { spanOf } from '../evidence/spans'
import { unreadParts } from '../evidence/unread'
import type { Db } from '../store/connection'
import { getBlocks, getLines } from '../store/content'
import { requireDocument } from '../store/documents'
import { align, type Pair } from './align'
import { piecesOf, renumberingOf } from './pieces'
import { partiesIn, subjectsOf } from './subjects'
import { triplesOf, type Unit, unitOf } from './wording'

/** Of the shorter text's runs of three words, two versions share at least this. Contracts of one kind share a tenth. */
const LEAST_SHARED = 0.25

type Marked = Pair & { pieces: Piece[]; kind: Change['kind'] | null }

function kindOf({ before, after, isMoved }: Pair, pieces: readonly Piece[]): Marked['kind'] {
  if (before.length === 0) return 'added'
  if (after.length === 0) return 'removed'
  if (pieces.some(({ isChanged }) => isChanged)) return 'changed'
  return isMoved ? 'moved' : null
}

/** Whether the second carries on the first: in the same paragraph, or for a move, from the line before. */
function carriesOn(first: Marked, second: Marked): boolean {
  const sides = (['before', 'after'] as const).filter((side) => second[side].length > 0)
  const follows = (side: (typeof sides)[number]) => {
    const last = first[side].at(-1)?.line
    const next = second[side][0]?.line
    const isOneClause = last?.blockStart === next?.blockStart || (last?.kind === 'heading' && next?.kind !== 'heading')
    return next?.n === (last?.n ?? 0) + 1 && (second.kind === 'moved' || (isOneClause && !next.cells))
  }
  return (
    first.kind === second.kind &&
    second.kind !== 'changed' &&
    (second.kind !== null || first.after[0]?.line.kind !== 'heading') &&
    sides.every(follows)
  )
}

function withRunsJoined(pairs: readonly Pair[], mark: (pair: Pair) => Marked): Marked[] {
  const runs: Marked[][] = []
  for (const one of pairs.map(mark)) {
    const last = runs.at(-1)?.at(-1)
    if (last && carriesOn(last, one)) runs.at(-1)?.push(one)
    else runs.push([one])
  }
  return runs.map((run) =>
    run.length === 1
      ? (run[0] as Marked)
      : mark({ ...run[0], before: run.flatMap(({ before }) => before), after: run.flatMap(({ after }) => after) }),
  )
}

function unitsOf(db: Db, docId: string): Unit[] {
  // On a first page, a running header may have been read as text.
  const furniture = getBlocks(db, docId).filter(({ kind }) => kind === 'furniture')
  const headers = new Set(
    furniture.flatMap(({ first, last }) => getLines(db, docId, first, last)).map(({ text }) => text),
  )
  return loadLines(db, docId)
    .filter(({ n, kind, text }) => n > 1 || kind === 'heading' || !headers.has(text))
    .map(unitOf)
    .filter(({ tokens }) => tokens.length > 0)
}

function areRelated(before: readonly Unit[], after: readonly Unit[]): boolean {
  const one = triplesOf(before)
  const other = triplesOf(after)
  return one.intersection(other).size >= LEAST_SHARED * Math.min(one.size, other.size)
}

const rankOf = ({ touches: [first], kind }: Change) =>
  first ? Subject.options.indexOf(first) : Subject.options.length + Number(kind === 'moved')

/** What changed from one document to the other, the weightiest first, and both texts side by side. */
export function compareVersions(db: Db, beforeId: string, afterId: string): Compared & { rows: ComparedRow[] } {
  const before = unitsOf(db, beforeId)
  const after = unitsOf(db, afterId)
  const related = areRelated(before, after)
  const apart = [
    { before, after: [] },
    { before: [], after },
  ].filter((pair) => pair.before.length + pair.after.length > 0)
  const pairs = related ? align(before, after) : apart
  const renumbering = renumberingOf(pairs)
  const marked = withRunsJoined(pairs, (pair) => {
    const pieces = piecesOf(pair, renumbering)
    return { ...pair, pieces, kind: kindOf(pair, pieces) }
  })

  const parties = partiesIn([...before, ...after].map(({ line }) => line.text))
  const cite = ([first, ...rest]: readonly Unit[]) =>
    first ? spanOf(db, { docId: first.line.docId, first: first.line.n, last: (rest.at(-1) ?? first).line.n }) : null
  const changeOf = ({ pieces, ...pair }: Marked, kind: Change['kind']): Change => ({
    kind,
    before: cite(pair.before),
    after: cite(pair.after),
    touches: related ? subjectsOf(pieces, parties) : [],
    words:
      kind === 'changed'
        ? pieces
            .filter(({ isChanged }) => isChanged)
            .map((piece) => ({ before: piece.before.trim(), after: piece.after.trim() }))
        : [],
    isMoved: kind === 'changed' && pair.isMoved === true,
  })
  const changes = marked
    .flatMap((one) => (one.kind ? { one, change: changeOf(one, one.kind) } : []))
    .sort((a, b) => rankOf(a.change) - rankOf(b.change))
  const places = new Map(changes.map(({ one }, i) => [one, i]))
  const rows = marked.map((one) => {
    const line = (one.after[0] ?? one.before[0])?.line
    const isHeading = line?.kind === 'heading' && Math.max(one.before.length, one.after.length) === 1
    return {
      pieces: one.pieces,
      change: places.get(one) ?? null,
      startsParagraph: line?.n === line?.blockStart || Boolean(line?.cells),
      isHeading,
    }
  })
  const notices = [
    ...(related ? [] : [notice('compare.unrelated')]),
    ...unreadParts([beforeId, afterId].map((id) => requireDocument(db, id))),
  ]
  return { related, changes: changes.map(({ change }) => change), rows, notices }
}
