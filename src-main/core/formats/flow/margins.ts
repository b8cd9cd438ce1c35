import type { DraftBlock } from '../../text/document/document'
import type { FlowBlock } from './flow'
import { commentBlock, heading, numbered } from './lines'
import type { Look, Run } from './runs'

const section = (title: string, blocks: readonly FlowBlock[]) =>
  blocks.length > 0 ? [heading(title, 1), ...blocks] : []
const textOf = ({ lines }: DraftBlock) => lines.map(({ text }) => text).join(' ')

/** What stands around the body of a word processor's file, gathered as the body is read. */
export class Margins {
  readonly #notes: FlowBlock[] = []
  readonly #comments: DraftBlock[] = []
  readonly #running = new Map<string, FlowBlock>()

  /** Returns the mark that stands in the text. `label` is the note's printed number. */
  addNote(label: string, blocks: readonly FlowBlock[], { state }: Look): Run {
    const mark = `[^${label}]`
    if (!state) {
      this.#notes.push(...numbered(blocks, mark))
      return { text: mark }
    }
    // The note goes with its mark.
    const text = blocks.flatMap(({ lines }) => lines.flatMap((line) => [line, ...(line.asides ?? [])]))
    return {
      text: ` [${text
        .map((piece) => piece.text)
        .join(' ')
        .trim()}]`,
      state,
    }
  }

  addComment(author: string | undefined, blocks: readonly DraftBlock[]): void {
    const comment = commentBlock(
      blocks.flatMap(({ lines }) => lines),
      { author },
    )
    if (comment.lines.length > 0) this.#comments.push(comment)
  }

  /** A header is stored once, so unlike a PDF's it does not crowd the search. A page number alone is left out. */
  addHeaderOrFooter(blocks: readonly FlowBlock[]): void {
    for (const block of blocks) {
      const text = textOf(block)
      const asides = block.lines.flatMap((line) => line.asides ?? []).map((aside) => aside.text)
      if (asides.length > 0 || /\p{L}{3}|\p{Lo}{3}/u.test(text.replace(/page/gi, '')))
        this.#running.set(
          text + asides.join(),
          block.kind === 'heading' ? { kind: 'paragraph', lines: block.lines } : block,
        )
    }
  }

  blocks(): FlowBlock[] {
    const running = [...this.#running.values()]
    return [
      ...running.filter((block) => !textOf(block)),
      ...section('Notes', this.#notes),
      ...section('Comments', this.#comments),
      ...section('Headers and footers', running.filter(textOf)),
    ]
  }
}
