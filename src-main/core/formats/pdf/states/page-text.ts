import type { ParsedPage, TextItem, WordBox } from '@llamaindex/liteparse'
import type { PDFDocumentProxy } from 'pdfjs-dist'
import type { Aside } from '../../../../contract/document'
import { filledValues } from '../form-fields'
import { middle, right, union, type Word, type WordBlock, wordsIn } from '../words'
import { typedOn } from './annotations'
import { lineNumberAt, type MarginNumber, withoutMarginNumbers } from './margin-numbers'
import { paintingOf } from './painting'
import { PageStates } from './pieces'
import { rulesOf, type Strike, strikesOn } from './strikes'
import { mayBeCovered, type RaisedMarkSigns } from './suspects'

/** What is known of a page's words besides their text. `replaced` are those that others have been written over. */
export type Findings = {
  states?: PageStates
  numbers: MarginNumber[]
  replaced: WordBox[]
  rules: Strike[]
}

const isOver = (a: WordBox, b: WordBox) =>
  Math.abs(middle(a) - middle(b)) < a.height / 2 && Math.min(right(a), right(b)) - Math.max(a.x, b.x) > 1

/** The stretches of an item that are left without these words. */
function without(item: TextItem, gone: ReadonlySet<WordBox>): TextItem[] {
  const words = item.words?.length ? item.words : [item]
  if (!words.some((word) => gone.has(word))) return [item]
  const stretches: WordBox[][] = [[]]
  for (const word of words) {
    if (gone.has(word)) stretches.push([])
    else stretches.at(-1)?.push(word)
  }
  return stretches
    .filter((stretch) => stretch.length > 0)
    .map((stretch) => ({
      ...item,
      ...stretch.reduce(union),
      text: stretch.map(({ text }) => text).join(' '),
      words: stretch,
    }))
}

async function statesOf(
  page: ParsedPage,
  strikes: readonly Strike[],
  open: () => Promise<PDFDocumentProxy>,
): Promise<PageStates> {
  const painting = await open()
    .then(async (pdf) => paintingOf(await pdf.getPage(page.pageNum)))
    .catch(() => ({ glyphs: [], fills: [] }))
  return new PageStates(painting, strikes, Boolean(page.complexity?.imageBlockCount || page.complexity?.fullPageImage))
}

/**
 * A page's text as a reader sees it: with what was typed or filled in, and without line numbers and what has been
 * written over. `items` is the page's own list if nothing has changed.
 */
export async function textAsSeen(
  page: ParsedPage,
  signs: RaisedMarkSigns,
  open: () => Promise<PDFDocumentProxy>,
): Promise<{ items: TextItem[]; findings: Findings }> {
  const rules = rulesOf(page)
  const strikes = strikesOn(page, rules)
  const mayHide = mayBeCovered(page)
  const states = signs.showOn(page) || strikes.length > 0 || mayHide ? await statesOf(page, strikes, open) : undefined
  const numbered = withoutMarginNumbers(page)
  const added = [...filledValues(page), ...typedOn(page)]
  let items = numbered?.items ?? page.textItems

  const words = mayHide ? items.flatMap((item) => (item.words?.length ? item.words : item)) : []
  const covered = new Set(
    words.filter((word) => states?.piecesOf(word.text, word)?.every(({ state }) => state === 'covered')),
  )
  const shown = covered.size > 0 ? [...words.filter((word) => !covered.has(word)), ...added] : []
  const replaced = [...covered].filter((word) => shown.some((other) => isOver(word, other)))
  if (replaced.length > 0) items = items.flatMap((item) => without(item, new Set(replaced)))
  if (added.length > 0) items = [...items, ...added]
  return { items, findings: { states, numbers: numbered?.numbers ?? [], replaced, rules } }
}

/** Gives the words of a page's blocks what was found about them. */
export function applyFindings(blocks: readonly WordBlock[], { states, numbers, replaced }: Findings): void {
  if (!states && numbers.length === 0) return
  const words = blocks.flatMap(wordsIn)
  for (const word of words) {
    if (word.upright) word.pieces = states?.piecesOf(word.text, word.box)
    word.printedLine = lineNumberAt(numbers, middle(word.box))
  }
  for (const old of replaced)
    setAside(
      words.find((word) => isOver(old, { ...word.box, text: '' })),
      { text: old.text, state: 'covered' },
    )
}

export function setAside(beside: Word | undefined, aside: Omit<Aside, 'at'>): void {
  if (beside) beside.asides = [...(beside.asides ?? []), aside]
}
