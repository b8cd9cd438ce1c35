import type { Block, Line } from '../../../contract/document'
import { detectLanguage, type Language } from '../language/detect'
import { joinText, textWeight } from '../language/scripts'
import { type Content, linesOf } from './document'
import type { Place } from './sections'

/** About 200 tokens: with its headings, a passage fits the smallest embedder's window. See `textWeight`. */
export const PASSAGE_WEIGHT = 900
/** A passage this full is closed at the end of a paragraph rather than run into the next. */
const FULL_ENOUGH = 0.45
const HEADINGS_KEPT = 3

/** A run of lines on one page and under one heading: the unit of search. */
export type Passage = {
  first: number
  last: number
  text: string
  /** The headings above it, and the lines that its first block needs (see `Place`). */
  context: string
  language: Language
}

type Run = { lines: Line[]; weight: number; hasBody: boolean; context: string[] }

const weightOf = (lines: readonly Line[]) => lines.reduce((sum, line) => sum + textWeight(line.text) + 1, 0)

function runsOf(content: Content, places: readonly Place[]): Run[] {
  const runs: Run[] = []
  let open: Run | null = null

  function startsAnew(block: Block, weight: number): boolean {
    if (!open?.hasBody) return false
    if (block.kind === 'heading') return true
    return open.weight + weight > PASSAGE_WEIGHT && open.weight > FULL_ENOUGH * PASSAGE_WEIGHT
  }

  for (const [index, block] of content.blocks.entries()) {
    const lines = linesOf(content, block)
    const weight = weightOf(lines)
    if (block.kind === 'furniture' || startsAnew(block, weight)) open = null
    if (block.kind === 'furniture') continue
    // A long block is divided evenly, so that no stub is left at its end.
    const share = Math.min(PASSAGE_WEIGHT, (1.15 * weight) / Math.ceil(weight / PASSAGE_WEIGHT))
    const limit = weight > PASSAGE_WEIGHT ? share : PASSAGE_WEIGHT
    const headings = places[index]?.headings.slice(-HEADINGS_KEPT) ?? []
    const above = places[index]?.needs.flatMap((n) => content.lines[n - 1] ?? []) ?? []
    for (const line of lines) {
      const lineWeight = textWeight(line.text) + 1
      const isFull = open && open.weight + lineWeight > limit && (open.hasBody || open.weight > limit / 2)
      if (!open || isFull || open.lines[0]?.page !== line.page) {
        open = { lines: [], weight: 0, hasBody: false, context: [] }
        runs.push(open)
      }
      if (!open.hasBody) {
        const start = open.lines[0]?.n ?? line.n
        open.context = [
          ...headings,
          ...(block.part ? [block.part] : []),
          ...above.filter(({ n }) => n < start).map(({ text }) => text),
        ]
      }
      open.lines.push(line)
      open.weight += lineWeight
      open.hasBody ||= block.kind !== 'heading'
    }
  }
  return runs
}

/** The language of most of the text, judged from lines spread through it. */
function mainLanguage({ lines }: Content): Language {
  const step = Math.ceil(lines.length / 30)
  return detectLanguage(lines.flatMap((line, i) => (i % step === 0 ? [line.text] : [])).join(' '))
}

export function passagesOf(content: Content, places: readonly Place[]): Passage[] {
  const usual = mainLanguage(content)
  return runsOf(content, places).map(({ lines, context }) => {
    const texts = lines.map((line) => line.text)
    const text = joinText(texts)
    return {
      first: lines[0]?.n ?? 0,
      last: lines.at(-1)?.n ?? 0,
      text,
      context: [...new Set(context)].filter((piece) => !texts.includes(piece)).join(' / '),
      language: detectLanguage(text, usual),
    }
  })
}
