import type { Look, Run } from '../../flow/runs'
import { shownIn } from '../../flow/symbols'

type Field = { instruction: string; isShowing: boolean; hasResult: boolean; look: Look; choice?: string }

const SYMBOL = /^\s*SYMBOL\s+(\w+)(?:.*\\f\s*"([^"]+)")?/i
const READING_AID = /^\s*EQ\b.*\\o(?:\\a\w)?\s*\(\\s\\up\s*\d+\s*\((.*)\)[,;](.*)\)\s*$/i
const BUTTON = /^\s*(?:MACRO|GOTO)BUTTON\s+\S+\s+(.*)/i
/** A sentence must not close over what cannot be read. Some programs save no tick box's state. */
const UNREAD: [RegExp, string][] = [
  [/^\s*EMBED\b/, '[embedded object]'],
  [/^\s*FORMCHECKBOX\b/, '[tick box]'],
]

/** What a field shows where Word saves no result, but works it out from the instruction. */
function unsavedResult({ instruction, look }: Field): Run[] {
  const [, code, font] = SYMBOL.exec(instruction) ?? []
  if (code) return [{ ...look, text: shownIn(font, String.fromCharCode(Number(code))) }]
  const [, reading, word] = READING_AID.exec(instruction) ?? []
  if (reading && word)
    return [
      { ...look, text: word },
      { text: reading, state: 'reading' },
    ]
  const unread = UNREAD.find(([kind]) => kind.test(instruction))?.[1]
  return [{ ...look, text: unread ?? BUTTON.exec(instruction)?.[1] ?? '' }]
}

/** Word's fields, which may hold each other. Each has an instruction, which is not shown, and then perhaps a result. */
export class Fields {
  readonly #open: Field[] = []

  begin(look: Look): void {
    this.#open.push({ instruction: '', isShowing: false, hasResult: false, look })
  }

  /** Gives the open field what a form's tick box or list shows, in place of any saved result. */
  choose(choice: string | undefined): void {
    const field = this.#open.at(-1)
    if (field && choice !== undefined) field.choice = choice
  }

  separate(): void {
    const field = this.#open.at(-1)
    if (field) field.isShowing = true
  }

  end(): Run[] {
    const field = this.#open.pop()
    if (!field) return []
    if (field.choice !== undefined) return this.shown({ ...field.look, text: field.choice })
    return field.hasResult ? [] : unsavedResult(field).flatMap((run) => this.shown(run))
  }

  /** The run, unless it is part of an instruction. */
  shown(run: Run): Run[] {
    const instructed = this.#open.findLast(({ isShowing }) => !isShowing)
    if (instructed) instructed.instruction += run.text
    if (instructed || this.#open.some(({ choice }) => choice !== undefined)) return []
    for (const field of this.#open) field.hasResult ||= run.text !== ''
    return [run]
  }
}
