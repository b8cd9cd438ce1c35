import { type Content, type DraftBlock, numberLines } from '../text/document/document'
import { joinText, textWeight } from '../text/language/scripts'
import { MAX_SENTENCE_WEIGHT, splitSentences } from '../text/language/sentences'
import type { Read } from './reading'
import { splitAtRunInClauses } from './run-in-clauses'
import { ITEM_START, PAGE_NUMBER, paragraphsOf, UNDERLINE, withoutUnderlining } from './wrapped-text'

/** Gives each line the numbers of the file's lines that it is on. */
function withFileLines(content: Content, text: string): Content {
  let number = 1
  let next = text.indexOf('\n')
  const numberAt = (offset: number) => {
    for (; next >= 0 && next < offset; number++) next = text.indexOf('\n', next + 1)
    return number
  }
  for (const line of content.lines) {
    if (line.offsets) line.fileLines = [numberAt(line.offsets[0]), numberAt(line.offsets[1] - 1)]
  }
  return content
}

const isSignature = (blocks: readonly DraftBlock[]) =>
  blocks.slice(-3).some(({ lines }) => lines.some(({ text }) => /^(?:By|Name|Title|Its|Date)\s*:|\/s\//i.test(text)))

export function readPlainText(written: string): Content {
  const text = withoutUnderlining(written.replaceAll('\f', '\n'))
  const blocks: DraftBlock[] = []
  for (const paragraph of paragraphsOf(text)) {
    const source = text.slice(paragraph.start, paragraph.end)
    const above = blocks.at(-1)
    if (UNDERLINE.test(source)) {
      const directlyAbove =
        above?.lines.length === 1 && text.slice(above.lines[0]?.offsets?.[1], paragraph.start).split('\n').length === 2
      // A rule under "By:" or "/s/ …" is a line to sign on.
      if (directlyAbove && !isSignature(blocks))
        Object.assign(above, { kind: 'heading', level: source.includes('=') ? 1 : 2 })
      continue
    }
    const lines = splitAtRunInClauses(source, splitSentences(source)).map(({ start, end }) => ({
      text: joinText(
        source
          .slice(start, end)
          .split('\n')
          .map((piece) => piece.trim())
          .filter(Boolean),
      ),
      page: null,
      boxes: [],
      offsets: [paragraph.start + start, paragraph.start + end] as [number, number],
    }))
    const kind = ITEM_START.test(source) ? 'item' : 'paragraph'
    blocks.push({ kind: PAGE_NUMBER.test(source) ? 'furniture' : kind, lines })
  }
  return withFileLines(numberLines(blocks), written)
}

/** Each line of source is a line, and blank lines divide the blocks. */
export function readSourceCode(text: string): Content {
  const blocks = [...text.matchAll(/.+(?:\n.+){0,200}/g)].map(
    ({ 0: stretch, index }): DraftBlock => ({
      kind: 'code',
      lines: [...stretch.matchAll(/.+/g)].flatMap((row) =>
        (textWeight(row[0]) > MAX_SENTENCE_WEIGHT ? splitSentences(row[0]) : [{ start: 0, end: row[0].length }]).map(
          ({ start, end }) => ({
            text: row[0].slice(start, end).trimEnd(),
            page: null,
            boxes: [],
            offsets: [index + row.index + start, index + row.index + end] as [number, number],
          }),
        ),
      ),
    }),
  )
  return withFileLines(numberLines(blocks), text)
}

/** Form feeds, where a text has them, divide it into pages. */
export function readPagedText(text: string): Read {
  const content = readPlainText(text)
  if (!text.includes('\f')) return content
  const breaks = Array.from(text.trimEnd().matchAll(/\f/g), ({ index }) => index)
  let passed = 0
  for (const line of content.lines) {
    while ((breaks[passed] ?? Number.POSITIVE_INFINITY) < (line.offsets?.[0] ?? 0)) passed++
    line.page = passed + 1
  }
  const filled = new Set(content.lines.map(({ page }) => page))
  return {
    ...content,
    pages: Array.from({ length: passed + 1 }, (_, i) => ({
      page: i + 1,
      label: null,
      read: filled.has(i + 1) ? 'text' : 'empty',
    })),
  }
}
