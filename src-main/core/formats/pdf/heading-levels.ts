import { type Type, typeOf } from './type'
import type { WordBlock } from './words'

type Heading = Extract<WordBlock, { words: unknown }>

const ABSTRACT = /^(?:abstract|摘\s*要)[.:：—–-]*$/i
const REFERENCES = /^(?:\S{1,4} )?(?:references|bibliography|参考文献)$/i
const ENTRY = /^\[?\d{1,3}[.\]] .*,/
const NUMBERED = /^(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? /

const textOf = ({ words }: Heading) => words.map(({ text }) => text).join(' ')
const keyOf = ({ font, size }: Type) => `${font} ${Math.round(size)}`
const isHeading = (block: WordBlock): block is Heading => block.kind === 'heading'

/** A paper's authors stand between its title and its abstract, and its references may be set in bold. */
function demoteLookalikes(blocks: readonly WordBlock[]): void {
  const headings = blocks.filter(isHeading)
  const abstract = headings.findIndex((heading) => heading.words[0]?.box.page === 1 && ABSTRACT.test(textOf(heading)))
  const front = headings.slice(0, Math.max(0, abstract))
  const largest = Math.max(...front.map(({ words }) => typeOf(words).size))
  const title = front.findIndex(({ words }) => typeOf(words).size === largest)
  for (const heading of front.slice(title + 1)) Object.assign(heading, { kind: 'paragraph', level: undefined })
  const references = headings.findIndex((heading) => REFERENCES.test(textOf(heading)))
  for (const heading of references < 0 ? [] : headings.slice(references + 1))
    if (ENTRY.test(textOf(heading))) Object.assign(heading, { kind: 'paragraph', level: undefined })
}

/**
 * liteparse ranks the headings of each page alone. Across pages, headings in one type have one level: that of the
 * bookmarked ones among them, or else that of the first, and never above a heading whose number is shorter.
 */
export function settleLevels(blocks: readonly WordBlock[]): void {
  demoteLookalikes(blocks)
  const headings = blocks.filter(isHeading)
  const depthOf = (heading: Heading) => NUMBERED.exec(textOf(heading))?.[1]?.split('.').length ?? 0
  const alike = Map.groupBy(headings, (heading) => `${keyOf(typeOf(heading.words))} ${Math.max(1, depthOf(heading))}`)
  const ranked = new Set([...alike.values()].filter((group) => group.some(({ isBookmarked }) => isBookmarked)).flat())
  for (const group of alike.values()) {
    const level = (group.find(({ isBookmarked }) => isBookmarked) ?? group[0])?.level
    for (const heading of group) if (!heading.isBookmarked) heading.level = level
  }
  // Where there are bookmarks, a heading that has none, and is in no type of theirs, is a lesser one.
  let bookmarked = 0
  for (const heading of headings) {
    if (heading.isBookmarked) bookmarked = heading.level ?? 1
    else if (!ranked.has(heading)) heading.level = Math.max(heading.level ?? 1, bookmarked && bookmarked + 1)
  }
  let outer = 0
  for (const heading of headings) {
    const depth = depthOf(heading)
    if (depth === 1) outer = heading.level ?? 1
    else if (depth > 1 && outer > 0 && !heading.isBookmarked) heading.level = outer + depth - 1
  }
}
