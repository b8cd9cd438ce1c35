import type { FlowBlock } from '../../flow/flow'
import { plainLine } from '../../flow/lines'
import type { Look, Run } from '../../flow/runs'
import { shownIn, tickBox } from '../../flow/symbols'
import { GRAPHICS } from '../drawing/graphics'
import { officeEquation } from '../equation'
import type { Fields } from '../word/fields'
import type { NoteKind } from '../word/note-numbers'
import { type Font, lookOf, runOf } from '../word/paragraphs'
import { child, children, chosenAlternative, numberSettingOf, switchOf, textIn, type Xml } from '../xml'
import type { Styles } from './styles'

/** What reading a paragraph's content needs from the file around it. */
export type Surroundings = {
  styles: Styles
  fields: Fields
  textBox(content: Xml, font: Font): FlowBlock[]
  graphic(element: Xml): FlowBlock[]
  /** `ownMark` is what the author typed in place of a number. */
  note(kind: NoteKind, id: string | undefined, look: Look, ownMark: string | undefined): Run
}

const CHARACTERS: Record<string, string> = { tab: ' ', ptab: ' ', br: '\n', cr: '\n', noBreakHyphen: '-' }
const TEXTS = new Set(['t', 'delText', 'instrText', 'delInstrText'])

/** What a form's tick box or drop-down list shows. */
function choiceOf(form: Xml | undefined): string | undefined {
  const box = child(form, 'checkBox')
  const list = child(form, 'ddList')
  if (box) return tickBox(switchOf(box, 'checked') ?? switchOf(box, 'default') ?? false)
  const chosen = numberSettingOf(list, 'result') ?? numberSettingOf(list, 'default') ?? 0
  return children(list, 'listEntry')[chosen]?.attrs.val
}

const symbolOf = ({ attrs }: Xml) => shownIn(attrs.font, String.fromCharCode(Number.parseInt(attrs.char ?? '', 16)))

/** The content of one paragraph of a DOCX file. */
export function readContent(paragraph: Xml, base: Font, around: Surroundings): { runs: Run[]; anchored: FlowBlock[] } {
  const { styles, fields } = around
  const runs: Run[] = []
  const anchored: FlowBlock[] = []
  const add = (run: Run) => void runs.push(...fields.shown(run))

  function readDrawing(element: Xml, font: Font): void {
    const { name, attrs } = element
    if (name === 'txbxContent')
      anchored.push(...around.textBox(element, { deleted: font.deleted, hidden: font.hidden }))
    else if (name === 'AlternateContent') readDrawing(chosenAlternative(element) ?? { ...element, name: '' }, font)
    else if (name === 'textpath' && attrs.string)
      anchored.push({
        kind: 'paragraph',
        lines: [{ ...plainLine(''), asides: [{ text: attrs.string, state: 'watermark', at: 0 }] }],
      })
    else if (!GRAPHICS.includes(name)) for (const inner of children(element)) readDrawing(inner, font)
    else if (!font.deleted && !font.hidden) anchored.push(...around.graphic(element))
  }

  function readField(element: Xml, font: Font): void {
    const step = element.attrs.fldCharType
    if (step === 'begin') fields.begin(lookOf(font))
    fields.choose(choiceOf(child(element, 'ffData')))
    if (step === 'separate') fields.separate()
    if (step === 'end') runs.push(...fields.end())
  }

  function readRun(run: Xml, inherited: Font): void {
    const font = styles.font(child(run, 'rPr'), inherited)
    for (const element of children(run)) {
      const { name, attrs } = element
      if (TEXTS.has(name)) add(runOf(textIn(element).replace(/\s*\n\s*/g, ' '), font))
      else if (Object.hasOwn(CHARACTERS, name)) add({ ...lookOf(font), text: CHARACTERS[name] ?? '' })
      else if (name === 'sym') add({ ...lookOf(font), text: symbolOf(element) })
      else if (name === 'fldChar') readField(element, font)
      else if (name === 'ruby') {
        read(child(element, 'rubyBase'), font)
        add({ text: textIn(child(element, 'rt')).trim(), state: 'reading' })
      } else if (name === 'footnoteReference' || name === 'endnoteReference') {
        const hasOwnMark = /^(?:1|true|on)$/.test(attrs.customMarkFollows ?? '')
        const ownMark = [...children(run, 't').map(textIn), ...children(run, 'sym').map(symbolOf)].join('')
        const kind = name === 'footnoteReference' ? 'footnote' : 'endnote'
        add(around.note(kind, attrs.id, lookOf(font), hasOwnMark ? ownMark || '*' : undefined))
        if (hasOwnMark) return
      } else if (name !== 'rPr') readDrawing(element, font)
    }
  }

  function read(parent: Xml | undefined, font: Font): void {
    for (const element of children(parent)) {
      const { name } = element
      if (name === 'r') readRun(element, font)
      else if (name === 'del' || name === 'moveFrom') read(element, { ...font, deleted: true })
      else if (name === 'oMath' || name === 'oMathPara')
        add({ state: lookOf(font).state, text: officeEquation(element) })
      else if (name === 'AlternateContent') read(chosenAlternative(element), font)
      else if (name === 'fldSimple') {
        fields.begin(lookOf(font))
        add({ text: element.attrs.instr ?? '' })
        fields.separate()
        read(element, font)
        runs.push(...fields.end())
      } else if (!name.endsWith('Pr')) read(element, font)
    }
  }

  read(paragraph, base)
  return { runs, anchored }
}
