import { isAmount, printedRows } from './tables/printed-rows'
import { MATHEMATICS, shareIn } from './type'
import { bottom, boundsOf, middle, type Word, type WordBlock, wordsIn } from './words'

// The parts of a displayed formula stand above and beside each other, which liteparse takes for a table or for many
// short paragraphs.

const LEAST_MATHEMATICS = 0.12
/** In line heights. */
const SAME_FORMULA = 0.35

const isProseWord = ({ text, font }: Word) => /\p{L}{4}/u.test(text) && !MATHEMATICS.test(font)
const isFormula = (words: readonly Word[]) => words.filter(isProseWord).length < 2

function isFalseTable(words: readonly Word[]): boolean {
  if (!words.some(({ text }) => /[=∈≤≥]/.test(text))) return false
  const measured = printedRows(words).flatMap(({ segments }) =>
    segments.filter((one) => isAmount(one) && /\d[.,]\d|\d{3}/.test(one.text)),
  )
  // Arrows and bullets come from the same fonts, and a run of words has the font of its first sign.
  const symbols = words.filter(({ font, text }) => MATHEMATICS.test(font) && !/^[←-⇿•]+$|[a-z]{3}/.test(text))
  return measured.length < 3 && symbols.length > LEAST_MATHEMATICS * words.length
}

/** From left to right, and where parts stand above each other, from the top. */
function inFormulaOrder(words: readonly Word[]): Word[] {
  const runs = [...Map.groupBy(words, ({ run }) => run).values()]
  const stacks: Word[][][] = []
  let reach = Number.NEGATIVE_INFINITY
  for (const run of runs.sort((a, b) => (a[0]?.box.x ?? 0) - (b[0]?.box.x ?? 0))) {
    const { x = 0, width = 0 } = boundsOf(run) ?? {}
    if (x >= reach - 1) stacks.push([])
    stacks.at(-1)?.push(run)
    reach = Math.max(reach, x + width)
  }
  return stacks.flatMap((stack) =>
    printedRows(stack.flat()).flatMap(({ segments }) => segments.flatMap((one) => one.words)),
  )
}

function asParagraphs(words: readonly Word[]): WordBlock[] {
  const paragraphs: Word[][] = []
  for (const row of printedRows(words).map(({ segments }) => segments.flatMap((one) => one.words))) {
    const open = paragraphs.at(-1)
    if (open && !isFormula(open) && !isFormula(row)) open.push(...row)
    else paragraphs.push(row)
  }
  return paragraphs.map((own) => ({ kind: 'paragraph', words: own }))
}

/** A page's blocks, with each displayed formula in one. */
export function reviewFormulas(page: readonly WordBlock[]): WordBlock[] {
  if (!page.some((block) => shareIn(MATHEMATICS, wordsIn(block)) > LEAST_MATHEMATICS)) return [...page]
  const groups: WordBlock[][] = []
  const isPart = (block: WordBlock | undefined) => block?.kind === 'paragraph' && isFormula(block.words)
  for (const block of page.flatMap((one) =>
    one.kind === 'table' && isFalseTable(wordsIn(one)) ? asParagraphs(wordsIn(one)) : one,
  )) {
    const open = groups.at(-1)
    const [above, own] =
      isPart(block) && isPart(open?.[0]) ? [boundsOf(open?.flatMap(wordsIn) ?? []), boundsOf(wordsIn(block))] : []
    const touches =
      above &&
      own &&
      own.y - bottom(above) < SAME_FORMULA * (wordsIn(block)[0]?.size ?? 0) &&
      middle(own) > above.y - own.height
    if (touches) open?.push(block)
    else groups.push([block])
  }
  return groups.flatMap((group): WordBlock[] => {
    const words = group.flatMap(wordsIn)
    const isDisplayed = isPart(group[0]) && shareIn(MATHEMATICS, words) > LEAST_MATHEMATICS
    return isDisplayed ? [{ kind: 'paragraph', words: inFormulaOrder(words) }] : group
  })
}
