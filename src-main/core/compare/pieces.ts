import { diffArrays } from 'diff'
import type { Piece } from '../../contract/comparison'
import { separator } from '../text/language/scripts'
import type { Pair } from './align'
import type { Token, Unit } from './wording'

const MOST_EDITS = 1500

/** The new name of each clause, by its old one. */
export type Renumbering = ReadonlyMap<string, string>

const clauseOf = (units: readonly Unit[]) => /(?:§|第)[^,]+/.exec(units[0]?.line.section ?? '')?.[0]

export function renumberingOf(pairs: readonly Pair[]): Renumbering {
  const names = new Map<string, string>()
  for (const pair of pairs) {
    const before = clauseOf(pair.before)
    const after = clauseOf(pair.after)
    if (before && after && !names.has(before)) names.set(before, after)
  }
  return names
}

function joined(units: readonly Unit[]): { text: string; tokens: Token[] } {
  let text = ''
  const tokens = units.flatMap(({ line, tokens: own }) => {
    text += separator(text, line.text)
    const offset = text.length
    text += line.text
    return own.map((token) => ({ ...token, start: token.start + offset, end: token.end + offset }))
  })
  return { text, tokens }
}

const hasWords = ({ before, after }: Piece) => /[\p{L}\p{N}]/u.test(before + after)

/** Changes with nothing but a space or a comma between them are one. */
function withNeighboursJoined(pieces: readonly Piece[]): Piece[] {
  const kept: Piece[] = []
  for (const [i, piece] of pieces.entries()) {
    const last = kept.at(-1)
    const isChanged =
      piece.isChanged || (last?.isChanged === true && pieces[i + 1]?.isChanged === true && !hasWords(piece))
    if (last?.isChanged === isChanged)
      kept.splice(-1, 1, { before: last.before + piece.before, after: last.after + piece.after, isChanged })
    else if (piece.before || piece.after) kept.push({ ...piece, isChanged })
  }
  return kept
}

/** All of a pair's text, cut where the two sides part and meet again. */
export function piecesOf(pair: Pair, renumbering: Renumbering): Piece[] {
  const before = joined(pair.before)
  const after = joined(pair.after)
  const whole = { before: before.text, after: after.text, isChanged: true }
  if (pair.before.length === 0 || pair.after.length === 0) return [whole]
  const isSame = (old: Token, now: Token) =>
    old.key === now.key && (old.target === now.target || renumbering.get(old.target ?? '') === now.target)
  const runs = diffArrays(before.tokens, after.tokens, { comparator: isSame, maxEditLength: MOST_EDITS })
  if (!runs) return [whole]

  const pieces: Piece[] = []
  const at = { before: 0, after: 0 }
  const used = { before: 0, after: 0 }
  function take(to: Partial<typeof at>, isChanged: boolean): void {
    const end = { ...at, ...to }
    pieces.push({
      before: before.text.slice(at.before, end.before),
      after: after.text.slice(at.after, end.after),
      isChanged,
    })
    Object.assign(at, end)
  }
  for (const [i, run] of runs.entries()) {
    // What is removed and what is added in its place are one change.
    if (run.added && runs[i - 1]?.removed) continue
    const next = runs[i + 1]
    const replacementCount = next?.added ? next.count : 0
    const addedCount = run.removed ? replacementCount : run.count
    const old = before.tokens.slice(used.before, used.before + (run.added ? 0 : run.count))
    const now = after.tokens.slice(used.after, used.after + addedCount)
    // The label or the space before a word is no change.
    const startOf = (own: Token[], side: keyof typeof at, next?: Token) =>
      own[0]?.start ?? (i === 0 ? (next?.start ?? 0) : at[side])
    take({ before: startOf(old, 'before', before.tokens[0]), after: startOf(now, 'after', after.tokens[0]) }, false)
    take({ before: old.at(-1)?.end ?? at.before, after: now.at(-1)?.end ?? at.after }, run.added || run.removed)
    used.before += old.length
    used.after += now.length
  }
  take({ before: before.text.length, after: after.text.length }, false)
  return withNeighboursJoined(pieces)
}
