import type { FlowBlock } from '../../flow/flow'
import { type Role, textBlocks } from '../../flow/lines'
import type { Look, Run } from '../../flow/runs'
import { shownIn } from '../../flow/symbols'

// What DOCX, DOC and RTF have in common: they are one model, saved in three ways.

/** The character settings that matter for reading. */
export type Font = {
  name?: string
  bold?: boolean
  italic?: boolean
  struck?: boolean
  hidden?: boolean
  deleted?: boolean
  shift?: Look['shift'] | null
  /** Set by hand above the line, in half points. */
  rise?: number
}

/** Text is also moved up a little to align it, which makes no note mark. */
const LEAST_RISE = 4
const BODY_OUTLINE_LEVEL = 9

export function lookOf({ bold, italic, struck, hidden, deleted, shift, rise = 0 }: Font): Look {
  const states = [deleted && 'deleted', hidden && 'hidden', struck && 'struck'] as const
  return {
    strong: bold,
    emphasis: italic,
    shift: shift ?? (rise >= LEAST_RISE ? 'raised' : undefined),
    state: states.find((state) => state) || undefined,
  }
}

export const runOf = (text: string, font: Font): Run => ({ ...lookOf(font), text: shownIn(font.name, text) })

/** A list item's label. A bullet has no text. Levels count from 0. */
export type Label = { level: number; text: string | null }

export type Paragraph = {
  runs: Run[]
  /** Text boxes and pictures that are anchored in it. */
  anchored: FlowBlock[]
  styleName?: string
  outlineLevel?: number
  /** Its paragraph mark, which makes it one with the next if that is deleted or hidden. */
  mark: Font
  /** Takes the next number, if it is in a list. */
  label(): Label | undefined
}

function roleOf({ styleName = '', outlineLevel = BODY_OUTLINE_LEVEL }: Paragraph, label: Label | undefined): Role {
  const named = /^(?:heading (\d)|title)$/i.exec(styleName)
  if (named) return { kind: 'heading', level: Number(named[1] ?? 1) }
  if (outlineLevel >= 0 && outlineLevel < BODY_OUTLINE_LEVEL) return { kind: 'heading', level: outlineLevel + 1 }
  if (label) return { kind: 'item', level: label.level + 1, ...(label.text === null && { marker: '-' }) }
  return { kind: /quot|^block text/i.test(styleName) ? 'quote' : 'paragraph' }
}

/** Turns paragraphs into blocks as they would stand with every change accepted. */
export class Paragraphs {
  #unfinished: Pick<Paragraph, 'runs' | 'anchored'> = { runs: [], anchored: [] }

  add(paragraph: Paragraph): FlowBlock[] {
    const runs = [...this.#unfinished.runs, ...paragraph.runs]
    const anchored = [...this.#unfinished.anchored, ...paragraph.anchored]
    const hasLiveText = runs.some(({ text, state }) => !state && text.trim())
    this.#unfinished = { runs: [], anchored: [] }
    if (paragraph.mark.deleted && hasLiveText) {
      this.#unfinished = { runs, anchored }
      return []
    }
    const isGone = paragraph.mark.deleted || (paragraph.mark.hidden && !hasLiveText)
    const label = isGone ? undefined : paragraph.label()
    return [...textBlocks(roleOf(paragraph, label), runs, label?.text ?? undefined), ...anchored]
  }

  /** What is left at the end of a cell or of the text. */
  finish(): FlowBlock[] {
    const { runs, anchored } = this.#unfinished
    this.#unfinished = { runs: [], anchored: [] }
    return [...textBlocks({ kind: 'paragraph' }, runs), ...anchored]
  }
}
