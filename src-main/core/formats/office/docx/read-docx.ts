import { type FlowBlock, placeOf } from '../../flow/flow'
import { Margins } from '../../flow/margins'
import { type SourceRow, tableBlocks } from '../../flow/table'
import { graphicBlocks } from '../drawing/graphics'
import type { Package } from '../package'
import { Fields } from '../word/fields'
import { type NoteKind, type NoteNumbering, NoteNumbers } from '../word/note-numbers'
import { type Font, Paragraphs } from '../word/paragraphs'
import { child, children, chosenAlternative, descendants, numberSettingOf, settingOf, switchOf, type Xml } from '../xml'
import { readNumbering } from './numbering'
import { readContent, type Surroundings } from './runs'
import { Styles } from './styles'

/** The elements of a body, a table or a row, out of the controls and tracked changes that may wrap them. */
function unwrapped(parent: Xml | undefined, names: readonly string[]): Xml[] {
  return children(parent).flatMap((element) => {
    if (names.includes(element.name)) return element
    if (element.name.endsWith('Pr')) return []
    return unwrapped(element.name === 'AlternateContent' ? chosenAlternative(element) : element, names)
  })
}

function noteNumbering(kind: NoteKind, section: Xml | undefined, settings: Xml | undefined): NoteNumbering {
  const setting = (name: string) => settingOf(section, `${kind}Pr`, name) ?? settingOf(settings, `${kind}Pr`, name)
  return {
    style: setting('numFmt'),
    start: Number(setting('numStart') ?? 1),
    restartsEachSection: setting('numRestart') === 'eachSect',
  }
}

export function readDocx(files: Package, main: string): FlowBlock[] {
  const linked = (type: string) => files.xml(files.linkedAs(main, type))
  const body = child(files.required(main), 'body')
  const styles = new Styles(linked('styles'))
  const { lists, styleLevels } = readNumbering(linked('numbering'), styles)
  const settings = linked('settings')
  const byId = (list: Xml | undefined) => new Map(children(list).map((one) => [one.attrs.id, one]))
  const notes = { footnote: byId(linked('footnotes')), endnote: byId(linked('endnotes')) }
  const sections = descendants(body, 'sectPr')
  const noteNumbers = new NoteNumbers()
  const margins = new Margins()
  let section = 0

  /** A stretch of text with fields of its own: the body, a note, a text box. `path` is the part that it is in. */
  function readStory(story: Xml | undefined, path: string, font: Font = {}): FlowBlock[] {
    return readBlocks(story, font, path, {
      styles,
      fields: new Fields(),
      textBox: (content, inherited) => readStory(content, path, inherited),
      graphic: (element) => graphicBlocks(element, files, path),
      note(kind, id, look, ownMark) {
        const content = notes[kind].get(id)
        // A note that refers to itself finds nothing the second time.
        notes[kind].delete(id)
        const numbering = noteNumbering(kind, sections[section], settings)
        const label = ownMark ?? (look.state === 'deleted' ? '' : noteNumbers.next(kind, numbering, section))
        return margins.addNote(label, readStory(content, files.linkedAs(main, `${kind}s`) ?? ''), look)
      },
    })
  }

  function readRow(row: Xml, font: Font, path: string, around: Surroundings): SourceRow {
    const properties = child(row, 'trPr')
    const rowFont = child(properties, 'del') ? { ...font, deleted: true } : font
    const skipped = numberSettingOf(properties, 'gridBefore')
    const cells = unwrapped(row, ['tc']).map((cell) => {
      const merge = child(cell, 'tcPr', 'vMerge')
      return {
        blocks: readBlocks(cell, rowFont, path, around),
        across: numberSettingOf(cell, 'tcPr', 'gridSpan'),
        continues: merge !== undefined && merge.attrs.val !== 'restart' && !rowFont.deleted,
      }
    })
    return {
      cells: skipped ? [{ blocks: [], across: skipped }, ...cells] : cells,
      isHeader: switchOf(properties, 'tblHeader'),
    }
  }

  function readBlocks(parent: Xml | undefined, font: Font, path: string, around: Surroundings): FlowBlock[] {
    const paragraphs = new Paragraphs()
    const blocks = unwrapped(parent, ['p', 'tbl', 'altChunk']).flatMap((element) => {
      if (element.name === 'tbl')
        return [
          ...paragraphs.finish(),
          ...tableBlocks(unwrapped(element, ['tr']).map((row) => readRow(row, font, path, around))),
        ]
      if (element.name === 'altChunk') {
        const inserted = files.embedded('document', files.linkedBy(path, element.attrs[':id']))
        return inserted ? placeOf(inserted) : []
      }
      const properties = child(element, 'pPr')
      const style = styles.paragraph(properties)
      const base = { ...style.font, ...(font.deleted && { deleted: true }), ...(font.hidden && { hidden: true }) }
      const { listId, listLevel = styleLevels.get(settingOf(properties, 'pStyle')) } = style.paragraph
      const own = paragraphs.add({
        ...style.paragraph,
        ...readContent(element, base, around),
        mark: styles.font(child(properties, 'rPr'), base),
        label: () => lists.next(listId, listLevel),
      })
      if (child(properties, 'sectPr')) section++
      return own
    })
    return [...blocks, ...paragraphs.finish()]
  }

  const blocks = readStory(body, main)
  for (const comment of children(linked('comments'), 'comment'))
    margins.addComment(comment.attrs.author, readStory(comment, files.linkedAs(main, 'comments') ?? ''))
  for (const { type, path } of files.links(main))
    if (type === 'header' || type === 'footer') margins.addHeaderOrFooter(readStory(files.xml(path), path))
  return [...blocks, ...margins.blocks()]
}
