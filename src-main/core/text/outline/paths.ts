import type { Content } from '../document/document'
import { attachmentsOf } from './attachments'
import { holdsNext, type Item, nest } from './items'
import { itemLabelsOf } from './labels'
import { type ClauseStart, clausesOf, runsPast } from './numbering'
import { isHeading, type Opening, openingsOf, startsBlock } from './openings'

/** Where a line stands, as in Exhibit A, §13(c)(ii). */
export type Path = {
  attachment: string | null
  clause: string | null
  items: string[]
  /** How many clauses and items it is in. */
  depth: number
  /** What begins at this line, if anything. After an `end`, the last heading no longer applies. */
  opens?: 'attachment' | 'clause' | 'item' | 'heading' | 'end'
}

const SIGNATURES =
  /^(?:in witness (?:whereof|of which)|as witness\b|signed (?:for|by|on behalf)\b|executed as a deed|\W?signature pages? (?:follows?|to)\b|by:\s*(?:\/s\/|_{3}|$)|\/s\/|[（(]?(?:以下|本页|本頁)[无無]正文)/i
const LINES_OF_TITLE = 4

function splitBefore<T>(list: readonly T[], starts: (one: T, previous: T) => boolean): T[][] {
  const groups: T[][] = []
  for (const [i, one] of list.entries()) {
    if (i === 0 || starts(one, list[i - 1] as T)) groups.push([])
    groups.at(-1)?.push(one)
  }
  return groups
}

/** The paths of the lines of a document's body, or of one attachment. */
function walk(openings: readonly Opening[], attachmentName: string | null): [number, Path][] {
  const starts = clausesOf(openings)
  const labelsAt = openings.map(({ n, text }) => itemLabelsOf(starts.get(n)?.rest ?? text))
  const [first] = openings
  let attachment = attachmentName
  let clause: (ClauseStart & { level: number }) | null = null
  let article: string | null = null
  let open: Item[] = []
  let shown = 0

  function takeItems(opening: Opening, i: number): boolean {
    let isTaken = false
    for (const [k, label] of (labelsAt[i] ?? []).entries()) {
      const upcoming = labelsAt[i]?.[k + 1] ?? labelsAt.slice(i + 1, i + 40).find(({ length }) => length > 0)?.[0]
      const nested = nest(open, label, upcoming, startsBlock(opening))
      if (nested) [open, shown, isTaken] = [nested, nested.length, true]
    }
    return isTaken
  }

  function takeHeading({ n, block: { level = 1 } }: Opening): void {
    if (!clause?.goesOn || level <= clause.level) [clause, open] = [null, []]
    shown = 0
    const isBesideAttachment = first && isHeading(first) && level <= (first.block.level ?? 1)
    if (isBesideAttachment && n > first.n + LINES_OF_TITLE && starts.size === 0) attachment = null
  }

  return openings.map((opening, i) => {
    const start = starts.get(opening.n)
    let opens: Path['opens'] = i === 0 && attachment ? 'attachment' : undefined
    if (start) {
      if (start.style === 'roman') article = start.name
      clause = { ...start, level: isHeading(opening) ? (opening.block.level ?? 1) : Number.POSITIVE_INFINITY }
      open = []
      shown = 0
      opens = 'clause'
    }
    if (takeItems(opening, i)) opens ??= 'item'
    else if (!opens && isHeading(opening) && startsBlock(opening)) {
      takeHeading(opening)
      opens = 'heading'
    } else if (!opens && clause && SIGNATURES.test(opening.text)) [clause, open, shown, opens] = [null, [], 0, 'end']
    else if (!opens && startsBlock(opening) && opening.block.kind !== 'item' && !/^\p{Ll}/u.test(opening.text))
      shown = 0
    else if (!opens && startsBlock(opening) && /[.;,。；]$|\b(?:and|or)$/.test(openings[i - 1]?.text ?? '')) shown = 0

    if (clause && runsPast(clause.parts, start?.rest ?? opening.text)) [clause, open, shown] = [null, [], 0]
    const runOn = open.slice(0, shown).findIndex((item) => holdsNext(item, opening.text))
    if (runOn >= 0) shown = runOn
    // Sections that are numbered anew in each article need the article's name.
    const isInArticle = article && clause?.parts.length === 1 && clause.style !== 'roman'
    const path = {
      attachment,
      clause: clause && (isInArticle ? `${article}, ${clause.name}` : clause.name),
      items: open.slice(0, shown).map(({ label }) => label),
      depth: (clause?.parts.length ?? 0) + (opens === 'item' ? open.length : shown),
      opens,
    }
    return [opening.n, path]
  })
}

/** The path of each line of running text and each heading, by its number. */
export function pathsOf(content: Content): Map<number, Path> {
  const parts = splitBefore(openingsOf(content), (one, previous) => one.block.part !== previous.block.part)
  return new Map(
    parts.flatMap((openings) => {
      const attachments = attachmentsOf(openings)
      let current: string | undefined
      const isNew = ({ n }: Opening) => {
        const name = attachments.get(n)
        if (!name || name === current) return false
        current = name
        return true
      }
      return splitBefore(openings, isNew).flatMap((own) => walk(own, attachments.get(own[0]?.n ?? 0) ?? null))
    }),
  )
}

/** What a citation calls a path's clause, such as "§13(c)" or "第十二条（一）". */
export function clauseName({ clause, items }: Path): string | null {
  const [open, close] = clause?.startsWith('第') ? '（）' : '()'
  return clause && clause + items.map((label) => `${open}${label}${close}`).join('')
}

/** The same lines, in blocks of which none runs from one clause into the next. */
export function splitAtClauses(content: Content): Content {
  const paths = pathsOf(content)
  const blocks = content.blocks.flatMap((block) => {
    const firsts = [block.first]
    for (let n = block.first + 1; block.kind !== 'heading' && n <= block.last; n++) {
      const above = paths.get(n - 1)
      const own = paths.get(n)
      if (above && own && clauseName(above) !== clauseName(own)) firsts.push(n)
    }
    const { marker: _marker, ...unmarked } = block
    return firsts.map((first, i) => ({
      ...(i > 0 ? unmarked : block),
      first,
      last: (firsts[i + 1] ?? block.last + 1) - 1,
    }))
  })
  return { lines: content.lines, blocks }
}
