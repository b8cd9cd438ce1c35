import { evened } from './find-in-lines'

// Where words stand in the drawn lines of a document, so that they can be marked without touching the markup.

const NOT_THE_TEXT = '.aside, .row-number, .katex-mathml'

type Piece = { node: Text; start: number; line: number }
export type LineRange = { range: Range; line: number }

export const linesIn = (root: ParentNode) => [...root.querySelectorAll<HTMLElement>('[data-line]')]

export function textNodesIn(root: Node): Text[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const nodes: Text[] = []
  while (walker.nextNode()) nodes.push(walker.currentNode as Text)
  return nodes
}

/** With a space after each line and each cell. */
function textOf(lines: readonly HTMLElement[]): { text: string; pieces: Piece[] } {
  const pieces: Piece[] = []
  let text = ''
  for (const element of lines)
    for (const part of element instanceof HTMLTableRowElement ? element.cells : [element]) {
      for (const node of textNodesIn(part).filter(({ parentElement }) => !parentElement?.closest(NOT_THE_TEXT))) {
        pieces.push({ node, start: text.length, line: Number(element.dataset.line) })
        text += node.data
      }
      text += ' '
    }
  return { text, pieces }
}

/** Each match of the pattern, with the line on which it starts. */
export function rangesOf(lines: readonly HTMLElement[], pattern: RegExp): LineRange[] {
  const { text, pieces } = textOf(lines)
  let at = 0
  function pieceAt(offset: number): Piece | undefined {
    while ((pieces[at + 1]?.start ?? text.length) <= offset) at++
    return pieces[at]
  }
  return [...evened(text).matchAll(pattern)].flatMap(({ 0: found, index }) => {
    const first = pieceAt(index)
    const last = pieceAt(index + found.length - 1)
    if (!first || !last) return []
    const range = new Range()
    range.setStart(first.node, index - first.start)
    range.setEnd(last.node, index + found.length - last.start)
    return { range, line: first.line }
  })
}

export function wholeOf(element: Element): Range {
  const range = new Range()
  range.selectNodeContents(element)
  return range
}
