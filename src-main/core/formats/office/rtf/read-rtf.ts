import { type FlowBlock, placeOf } from '../../flow/flow'
import { Margins } from '../../flow/margins'
import type { Run } from '../../flow/runs'
import { tickBox } from '../../flow/symbols'
import { officeEquation } from '../equation'
import { Fields } from '../word/fields'
import { NoteNumbers } from '../word/note-numbers'
import { type Label, lookOf, Paragraphs, runOf } from '../word/paragraphs'
import { Story } from '../word/story'
import type { Xml } from '../xml'
import { type Formatting, formatted, RowDefinition } from './formatting'
import { type Preamble, readPreamble } from './preamble'
import { bytesIn, type Control, controlIn, destinationOf, type Group, groupsIn, isGroup, parseRtf } from './tree'

const CHARACTERS: Record<string, string> = {
  '~': '\u00a0',
  _: '-',
  tab: ' ',
  line: '\n',
  emdash: '—',
  endash: '–',
  bullet: '•',
  lquote: '‘',
  rquote: '’',
  ldblquote: '“',
  rdblquote: '”',
  emspace: ' ',
  enspace: ' ',
  qmspace: ' ',
  nestcell: ' ',
}
/** Groups that hold no text of the document, besides those that are marked as safe to skip. */
const NOT_TEXT =
  /^(?:fonttbl|colortbl|stylesheet|info|filetbl|listtable|listoverridetable|nonshppict|shprslt|nonesttables|xe|tc|pn|sn|a?ftnsepc?|a?ftncn)$/
/** Groups that are marked as safe to skip, and yet hold some. */
const HOLDS_TEXT = /^(?:fldinst|shppict|shpinst|do|ud)$/
/** A list's result when nothing has been chosen. */
const NO_CHOICE = 25

type File = { preamble: Preamble; margins: Margins; noteNumbers: NoteNumbers; pictures: number; section: number }

/** Reads one stretch of text: the body, a note, a comment, a text box or a header. */
class RtfStory {
  readonly #file: File
  readonly #story = new Story()
  readonly #paragraphs = new Paragraphs()
  readonly #fields = new Fields()
  readonly #row = new RowDefinition()
  #runs: Run[] = []
  #anchored: FlowBlock[] = []
  #label: string | undefined
  #author: string | undefined
  #toSkip = 0

  constructor(file: File) {
    this.#file = file
  }

  read(group: Group, outer: Formatting): FlowBlock[] {
    const last = this.#readNodes(group, { ...outer, paragraph: {} })
    if (this.#runs.length > 0 || this.#anchored.length > 0) this.#endParagraph(last)
    this.#story.add(this.#paragraphs.finish(), false)
    return this.#story.finish()
  }

  #inner(group: Group, { font: { deleted, hidden }, standIns }: Formatting): FlowBlock[] {
    return new RtfStory(this.#file).read(group, { font: { deleted, hidden }, paragraph: {}, standIns })
  }

  #textOf(group: Group | undefined, now: Formatting): string {
    const story = new RtfStory(this.#file)
    if (group) story.#readNodes(group, { ...now, font: {} })
    return story.#runs
      .map(({ text }) => text)
      .join('')
      .trim()
  }

  #add(text: string, { font, fontId = this.#file.preamble.usualFont }: Formatting): void {
    this.#runs.push(...this.#fields.shown(runOf(text, { ...font, name: this.#file.preamble.fontName(fontId) })))
  }

  #readNodes({ nodes }: Group, outer: Formatting): Formatting {
    const { decode, usualFont } = this.#file.preamble
    let now = outer
    for (const node of nodes) {
      const skipped = this.#toSkip
      this.#toSkip = 0
      if (isGroup(node)) this.#readGroup(node, now)
      else if (typeof node === 'string') this.#add(decode(node.slice(skipped), now.fontId ?? usualFont), now)
      else {
        now = formatted(now, node)
        this.#row.read(node)
        this.#readControl(node, now)
      }
    }
    this.#toSkip = 0
    return now
  }

  #readControl({ word, value = 0 }: Control, now: Formatting): void {
    if (Object.hasOwn(CHARACTERS, word))
      this.#runs.push(...this.#fields.shown({ ...lookOf(now.font), text: CHARACTERS[word] ?? '' }))
    else if (word === 'u') {
      this.#add(String.fromCharCode(value & 0xffff), now)
      this.#toSkip = now.standIns
    } else if (word === 'par' || word === 'nestrow' || word === 'sect') this.#endParagraph(now)
    else if (word === 'page') this.#add('\n', now)
    else if (word === 'row') this.#story.endRow(this.#row.shape)
    else if (word === 'cell') {
      this.#endParagraph({ ...now, paragraph: { ...now.paragraph, isInTable: true } })
      this.#story.add(this.#paragraphs.finish(), true)
      this.#story.endCell()
    }
    if (word === 'sect') this.#file.section++
  }

  #endParagraph({ font, paragraph }: Formatting): void {
    const text = this.#label
    const label: Label | undefined = text
      ? { level: paragraph.listLevel ?? 0, text: /[\p{L}\p{N}]/u.test(text) && text !== 'o' ? text : null }
      : undefined
    const blocks = this.#paragraphs.add({
      runs: this.#runs,
      anchored: this.#anchored,
      styleName: this.#file.preamble.styleNames.get(paragraph.style),
      outlineLevel: paragraph.outlineLevel,
      mark: font,
      label: () => label,
    })
    this.#story.add(blocks, paragraph.isInTable ?? false)
    this.#runs = []
    this.#anchored = []
    this.#label = undefined
  }

  #readGroup(group: Group, now: Formatting): void {
    const { margins } = this.#file
    const kind = destinationOf(group) ?? ''
    if (kind === 'listtext' || kind === 'pntext') this.#label = this.#textOf(group, now)
    else if (kind === 'field') this.#readField(group, now)
    else if (kind === 'footnote') this.#readNote(group, now)
    else if (kind === 'atnauthor') this.#author = this.#textOf(group, now)
    else if (kind === 'annotation') margins.addComment(this.#author, this.#inner(group, { ...now, font: {} }))
    else if (/^(?:header|footer)[lrf]?$/.test(kind)) margins.addHeaderOrFooter(this.#inner(group, now))
    else if (kind === 'shptxt' || kind === 'dptxbxtext') this.#anchored.push(...this.#inner(group, now))
    else if (kind === 'sp') this.#readShapeProperty(group, now)
    else if (kind === 'pict') this.#readPicture(group, now)
    else if (kind === 'upr') this.#readNodes({ nodes: groupsIn(group, 'ud') }, now)
    else if (kind === 'mmath')
      this.#add(officeEquation(this.#asEquation(groupsIn(group, 'moMath')[0], now)), { ...now, fontId: -1 })
    else if (HOLDS_TEXT.test(kind) || !(NOT_TEXT.test(kind) || controlIn(group, '*') === group.nodes[0]))
      this.#readNodes(group, now)
  }

  #readField(field: Group, now: Formatting): void {
    const [form] = groupsIn(field, 'formfield')
    const settings = form?.nodes.find(isGroup) ?? form
    const value = (word: string) => controlIn(settings, word)?.value
    const result = (value('ffres') ?? NO_CHOICE) === NO_CHOICE ? (value('ffdefres') ?? 0) : (value('ffres') ?? 0)
    this.#fields.begin(lookOf(now.font))
    if (value('fftype') === 1) this.#fields.choose(tickBox(result === 1))
    if (value('fftype') === 2) this.#fields.choose(this.#textOf(groupsIn(form, 'ffl')[result], now))
    for (const part of field.nodes.filter(isGroup)) {
      if (destinationOf(part) === 'fldrslt') this.#fields.separate()
      this.#readNodes(part, now)
    }
    this.#runs.push(...this.#fields.end())
  }

  #readNote(note: Group, now: Formatting): void {
    const { margins, noteNumbers, preamble, section } = this.#file
    const kind = controlIn(note, 'ftnalt') ? 'endnote' : 'footnote'
    const label = now.font.deleted ? '' : noteNumbers.next(kind, preamble.notes[kind], section)
    this.#runs.push(margins.addNote(label, this.#inner(note, { ...now, font: {} }), lookOf(now.font)))
  }

  #readShapeProperty(property: Group, now: Formatting): void {
    const [name, [value]] = [bytesIn(groupsIn(property, 'sn')[0]).trim(), groupsIn(property, 'sv')]
    if (name === 'gtextUNICODE') this.#runs.push({ text: this.#textOf(value, now), state: 'watermark' })
    for (const picture of groupsIn(value, 'pict')) this.#readPicture(picture, now)
  }

  #readPicture(picture: Group, { font }: Formatting): void {
    const read = async () => Buffer.from(bytesIn(picture).replace(/\s/g, ''), 'hex')
    if (!font.deleted && !font.hidden)
      this.#anchored.push(placeOf({ kind: 'picture', name: `picture ${++this.#file.pictures}`, read }))
  }

  /** RTF writes an equation as DOCX does, with an "m" before each name. */
  #asEquation(group: Group | undefined, now: Formatting): Xml {
    const name = (group && destinationOf(group)?.slice(1)) ?? ''
    const isLeaf = name === 'r' || /chr$/i.test(name)
    const text = isLeaf ? this.#textOf(group, now) : ''
    if (isLeaf) return { name: name === 'r' ? 't' : name, attrs: { val: text }, nodes: [text] }
    const parts = (parent: Group | undefined): Xml[] =>
      parent?.nodes.filter(isGroup).flatMap((inner) => {
        if (destinationOf(inner)?.startsWith('m')) return this.#asEquation(inner, now)
        return controlIn(inner, 'mr') ? { name: 't', attrs: {}, nodes: [this.#textOf(inner, now)] } : parts(inner)
      }) ?? []
    return { name, attrs: {}, nodes: parts(group) }
  }
}

export function readRtf(bytes: Buffer): FlowBlock[] {
  const root = parseRtf(bytes)
  const file = {
    preamble: readPreamble(root),
    margins: new Margins(),
    noteNumbers: new NoteNumbers(),
    pictures: 0,
    section: 0,
  }
  const blocks = new RtfStory(file).read(root, { font: {}, paragraph: {}, standIns: 1 })
  return [...blocks, ...file.margins.blocks()]
}
