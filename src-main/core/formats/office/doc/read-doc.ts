import type { FlowBlock } from '../../flow/flow'
import { Margins } from '../../flow/margins'
import type { Run } from '../../flow/runs'
import { Fields } from '../word/fields'
import { type NoteKind, NoteNumbers } from '../word/note-numbers'
import { lookOf, Paragraphs, runOf } from '../word/paragraphs'
import { Story } from '../word/story'
import { type DocFile, entriesOf, type Range, textAt } from './file'
import { formChoice } from './form-field'
import { DocFormatting, rangeAt } from './formatting'
import { readLists, readSections } from './numbering'
import type { DocFont } from './properties'

const SIGN = { data: '\x01', cellEnd: '\x07', fieldBegin: '\x13', fieldResult: '\x14', fieldEnd: '\x15' }
const CHARACTERS: Record<string, string> = { '\t': ' ', '\v': '\n', '\f': '\n', '\x0e': '\n', '\x1e': '-' }
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: Word marks structure with control characters
const PARAGRAPH = /[^\r\x07]*[\r\x07]|[^\r\x07]+/g
const SIGN_OR_TEXT = /[\x00-\x1f]|[^\x00-\x1f]+/g
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: Word marks structure with control characters
const COMMENT_MARK_BYTES = 30

/** The text of each note or comment, with where its mark stands and what is stored with that. */
function attached(file: DocFile, kind: NoteKind | 'comment', markBytes: number) {
  const texts = entriesOf(file.part(`${kind}Texts`), 0)
  const story = file.story(kind)
  return entriesOf(file.part(`${kind}Marks`), markBytes).map(({ start: at, data }, i) => {
    const { start = 0, end = 0 } = texts[i] ?? {}
    return { at, data, start: story.start + start, end: Math.min(story.start + end, story.end) }
  })
}

function authorsOf(list: Buffer): string[] {
  const authors: string[] = []
  for (let at = 0; at + 2 <= list.length; at = textAt(list, at).end) authors.push(textAt(list, at).text)
  return authors
}

/** A Word 97 to 2003 file, without its pictures. Its text boxes follow its body. */
export function readDoc(file: DocFile): FlowBlock[] {
  const formatting = new DocFormatting(file)
  const lists = readLists(file)
  const sections = readSections(file)
  const margins = new Margins()
  const noteNumbers = new NoteNumbers()
  const notes = new Map(
    (['footnote', 'endnote'] as const).flatMap((kind) =>
      attached(file, kind, 2).map((note) => [note.at, { ...note, kind }] as const),
    ),
  )

  function noteAt(position: number, font: DocFont, ownMark: string): Run | undefined {
    const note = notes.get(position)
    if (!note) return undefined
    notes.delete(position)
    const section = rangeAt(sections, position)
    const isCounted = note.data.readInt16LE() !== 0 && !font.deleted
    const label = isCounted ? noteNumbers.next(note.kind, section?.[note.kind] ?? {}, section?.start ?? 0) : ownMark
    return margins.addNote(label, readStory(note), lookOf(font))
  }

  function readStretch(text: string, start: number, font: DocFont, fields: Fields): Run[] {
    return [...text.matchAll(SIGN_OR_TEXT)].flatMap(({ 0: piece, index }) => {
      const mark = noteAt(start + index, font, piece)
      if (mark) return fields.shown(mark)
      if (piece === SIGN.fieldBegin) fields.begin(lookOf(font))
      if (piece === SIGN.fieldResult) fields.separate()
      if (piece === SIGN.fieldEnd) return fields.end()
      if (piece === SIGN.data && font.dataAt !== undefined) fields.choose(formChoice(file.data, font.dataAt))
      if (piece < ' ') return fields.shown({ ...lookOf(font), text: CHARACTERS[piece] ?? '' })
      const { symbol } = font
      if (!symbol) return fields.shown(runOf(piece, font))
      return fields.shown(
        runOf(String.fromCharCode(symbol.code).repeat(piece.length), {
          ...font,
          name: formatting.fontNames[symbol.fontId],
        }),
      )
    })
  }

  function readStory(range: Range): FlowBlock[] {
    const story = new Story()
    const paragraphs = new Paragraphs()
    const fields = new Fields()
    // A page break and the end of a section are one character, and only the second ends a paragraph.
    const text = file.text
      .slice(range.start, range.end)
      .replace(/\f/g, (sign, at) => (rangeAt(sections, range.start + at)?.end === range.start + at + 1 ? '\r' : sign))
    for (const { 0: own, index } of text.matchAll(PARAGRAPH)) {
      const start = range.start + index
      const end = range.start + index + own.length
      const { settings, font: base } = formatting.paragraph(end - 1)
      if (settings.endsRow) {
        story.endRow(settings.row ?? { cells: [] })
        continue
      }
      const runs: Run[] = []
      for (let at = start; at < end; ) {
        const { font, end: next } = formatting.font(at, base)
        runs.push(...readStretch(own.slice(at - start, next - start), at, font, fields))
        at = next
      }
      const endsCell = own.endsWith(SIGN.cellEnd)
      const mark = formatting.font(end - 1, base).font
      const blocks = paragraphs.add({
        ...settings,
        runs,
        anchored: [],
        mark,
        label: () => lists.next(settings.listId, settings.listLevel),
      })
      story.add(endsCell ? [...blocks, ...paragraphs.finish()] : blocks, endsCell || Boolean(settings.tableDepth))
      if (endsCell) story.endCell()
    }
    story.add(paragraphs.finish(), false)
    return story.finish()
  }

  const blocks = [...readStory(file.story('body')), ...readStory(file.story('textBoxes'))]
  const authors = authorsOf(file.part('authors'))
  for (const comment of attached(file, 'comment', COMMENT_MARK_BYTES))
    margins.addComment(authors[comment.data.readUInt16LE(20)], readStory(comment))
  margins.addHeaderOrFooter([...readStory(file.story('headers')), ...readStory(file.story('headerTextBoxes'))])
  return [...blocks, ...margins.blocks()]
}
