import { diffArrays } from 'diff'
import { triplesOf, type Unit } from './wording'

/** Of the words of both sides, this share is the same where one is the other reworded, and this where it also moved. */
const ALIKE = { inPlace: 0.4, elsewhere: 0.6 }
/** A shorter run of the same words is chance, unless it is a whole line. */
const LEAST_RUN = 2
/** A word-by-word comparison takes the square of this. */
const MOST_EDITS = 1500
const MOST_USES_OF_TRIPLE = 20
/** A line this short may well occur twice without having moved. */
const LEAST_WORDS_TO_MOVE = 3

/** Lines of the two versions that answer to each other. One side is empty for what was added or removed. */
export type Pair = { before: Unit[]; after: Unit[]; isMoved?: boolean }

const keysOf = (units: readonly Unit[]) => units.flatMap(({ tokens }) => tokens.map(({ key }) => key))
const isSameWording = ({ before, after }: Pair) => keysOf(before).join(' ') === keysOf(after).join(' ')

/** The places of the lines that occur once on each side. */
function uniqueMatches(before: readonly Unit[], after: readonly Unit[]): [number, number][] {
  const placesIn = (units: readonly Unit[]) => Map.groupBy(units.keys(), (i) => units[i]?.key)
  const later = placesIn(after)
  return [...placesIn(before)].flatMap(([key, [i, ...again]]): [number, number][] => {
    const [j, ...more] = later.get(key) ?? []
    return key && i !== undefined && j !== undefined && again.length + more.length === 0 ? [[i, j]] : []
  })
}

/** The most matches that are in the same order on both sides, by patience sorting. */
function inOrder(matches: readonly [number, number][]): [number, number][] {
  type Chain = { match: [number, number]; previous?: Chain }
  const ends: Chain[] = []
  for (const match of matches) {
    let low = 0
    let high = ends.length
    while (low < high) {
      const middle = (low + high) >> 1
      if ((ends[middle]?.match[1] ?? 0) < match[1]) low = middle + 1
      else high = middle
    }
    ends[low] = { match, previous: ends[low - 1] }
  }
  const chosen: [number, number][] = []
  for (let chain = ends.at(-1); chain; chain = chain.previous) chosen.push(chain.match)
  return chosen.reverse()
}

const unmatched = (before: readonly Unit[], after: readonly Unit[]): Pair[] => [
  ...before.map((unit) => ({ before: [unit], after: [] })),
  ...after.map((unit) => ({ before: [], after: [unit] })),
]

/** For each two lines that share runs of words, how many words. In order. */
function linksBetween(before: readonly Unit[], after: readonly Unit[]): { i: number; j: number; words: number }[] {
  const ownersIn = (units: readonly Unit[]) => units.flatMap(({ tokens }, i) => tokens.map(() => i))
  const left = ownersIn(before)
  const right = ownersIn(after)
  const links: { i: number; j: number; words: number; longest: number }[] = []
  let x = 0
  let y = 0
  for (const { added, removed, count } of diffArrays(keysOf(before), keysOf(after), { maxEditLength: MOST_EDITS }) ??
    []) {
    for (let k = 0, run = 0; k < count && !added && !removed; k++) {
      const i = left[x + k] ?? 0
      const j = right[y + k] ?? 0
      if (links.at(-1)?.i !== i || links.at(-1)?.j !== j) {
        links.push({ i, j, words: 0, longest: 0 })
        run = 0
      }
      const link = links.at(-1) as (typeof links)[number]
      link.words++
      link.longest = Math.max(link.longest, ++run)
    }
    x += added ? 0 : count
    y += removed ? 0 : count
  }
  return links.filter(({ i, j, words, longest }) => {
    const shorter = Math.min(before[i]?.tokens.length ?? 0, after[j]?.tokens.length ?? 0)
    return words >= ALIKE.inPlace * shorter && (longest >= LEAST_RUN || shorter <= 2 * words)
  })
}

/** Pairs the lines between two anchors. One line may answer to several, where a sentence was divided otherwise. */
function pairByWords(before: readonly Unit[], after: readonly Unit[]): Pair[] {
  const whole = { before: [...before], after: [...after] }
  if (before.length === 0 || after.length === 0) return unmatched(before, after)
  if (isSameWording(whole)) return [whole]
  const groups: { i: [number, number]; j: [number, number]; words: number }[] = []
  for (const { i, j, words } of linksBetween(before, after)) {
    const open = groups.at(-1)
    if (open && (open.i[1] === i || open.j[1] === j))
      groups.splice(-1, 1, { i: [open.i[0], i], j: [open.j[0], j], words: open.words + words })
    else groups.push({ i: [i, i], j: [j, j], words })
  }
  const pairs: Pair[] = []
  let x = 0
  let y = 0
  for (const { i, j, words } of groups) {
    const pair = { before: before.slice(i[0], i[1] + 1), after: after.slice(j[0], j[1] + 1) }
    const one = keysOf(pair.before).length
    const other = keysOf(pair.after).length
    if (2 * words < ALIKE.inPlace * (one + other) && words < Math.min(one, other)) continue
    pairs.push(...unmatched(before.slice(x, i[0]), after.slice(y, j[0])), pair)
    x = i[1] + 1
    y = j[1] + 1
  }
  return [...pairs, ...unmatched(before.slice(x), after.slice(y))]
}

function alignInOrder(before: readonly Unit[], after: readonly Unit[], moved: ReadonlySet<Unit>): Pair[] {
  const anchors = inOrder(uniqueMatches(before, after))
  if (anchors.length === 0) return pairAround(before, after, moved)
  const pairs: Pair[][] = []
  let x = 0
  let y = 0
  for (const [i, j] of anchors) {
    pairs.push(alignInOrder(before.slice(x, i), after.slice(y, j), moved), [
      { before: before.slice(i, i + 1), after: after.slice(j, j + 1) },
    ])
    x = i + 1
    y = j + 1
  }
  return [...pairs.flat(), ...alignInOrder(before.slice(x), after.slice(y), moved)]
}

/** Lines that are known to have moved are kept out of the pairing, and put back in their places. */
function pairAround(before: readonly Unit[], after: readonly Unit[], moved: ReadonlySet<Unit>): Pair[] {
  const stays = (unit: Unit) => !moved.has(unit)
  const pairs = pairByWords(before.filter(stays), after.filter(stays))
  for (const unit of after.filter((each) => moved.has(each))) {
    const next = pairs.findIndex((pair) => (pair.after[0]?.line.n ?? 0) > unit.line.n)
    pairs.splice(next < 0 ? pairs.length : next, 0, { before: [], after: [unit] })
  }
  return [
    ...unmatched(
      before.filter((unit) => moved.has(unit)),
      [],
    ),
    ...pairs,
  ]
}

/** Joins each added line to the removed one that it is, or is a rewording of. */
function withMoves(pairs: readonly Pair[]): Pair[] {
  const removed = pairs
    .filter(({ after }) => after.length === 0)
    .map((pair) => ({ pair, triples: triplesOf(pair.before) }))
  const uses = Map.groupBy(
    removed.flatMap((one) => Array.from(one.triples, (triple) => ({ triple, one }))),
    ({ triple }) => triple,
  )
  const byWording = Map.groupBy(removed, ({ pair }) => pair.before[0]?.key)
  const taken = new Set<Pair>()
  function originOf(after: readonly Unit[]): Pair | undefined {
    const same = byWording.get(after[0]?.key)?.filter(({ pair }) => !taken.has(pair)) ?? []
    if (same.length === 1 || (same.length > 1 && keysOf(after).length >= LEAST_WORDS_TO_MOVE)) return same[0]?.pair
    const triples = triplesOf(after)
    const sharing = [...triples].flatMap((triple) => (uses.get(triple) ?? []).slice(0, MOST_USES_OF_TRIPLE))
    const candidates = Array.from(
      Map.groupBy(sharing, ({ one }) => one),
      ([one, shared]) => ({
        pair: one.pair,
        likeness: (2 * shared.length) / (triples.size + one.triples.size),
      }),
    )
    return candidates
      .filter(({ pair, likeness }) => !taken.has(pair) && likeness >= ALIKE.elsewhere)
      .sort((a, b) => b.likeness - a.likeness)[0]?.pair
  }
  return pairs
    .map((pair) => {
      const origin = pair.before.length === 0 ? originOf(pair.after) : undefined
      if (origin) taken.add(origin)
      return origin ? { before: origin.before, after: pair.after, isMoved: true } : pair
    })
    .filter((pair) => !taken.has(pair))
}

/** Every line of both versions once, in the order of the later one. */
export function align(before: readonly Unit[], after: readonly Unit[]): Pair[] {
  const matches = uniqueMatches(before, after)
  const staying = new Set(inOrder(matches))
  const moved = matches.filter((match) => !staying.has(match)).flatMap(([i, j]) => [before[i], after[j]])
  return withMoves(alignInOrder(before, after, new Set(moved as Unit[])))
}
