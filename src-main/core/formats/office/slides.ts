import type { FlowBlock } from '../flow/flow'
import { commentBlock, paragraph } from '../flow/lines'
import type { Look } from '../flow/runs'
import { GRAPHICS, graphicBlocks } from './drawing/graphics'
import { shapeText } from './drawing/text'
import type { Package } from './package'
import { child, children, chosenAlternative, descendants, textIn, type Xml } from './xml'

export const SPEAKER_NOTES = 'Speaker notes'

const placeholderOf = (shape: Xml) => child(shape, 'nvSpPr', 'nvPr', 'ph')?.attrs
const isTitle = (shape: Xml) =>
  /title$/i.test(placeholderOf(shape)?.type ?? '') && placeholderOf(shape)?.type !== 'subTitle'
const isHidden = (shape: Xml) => /^(?:1|true)$/.test(child(children(shape)[0], 'cNvPr')?.attrs.hidden ?? '')

function slideBlocks(files: Package, path: string, slide: Xml | undefined): FlowBlock[] {
  const layoutPath = files.linkedAs(path, 'slideLayout') ?? ''
  const layoutShapes = descendants(files.xml(layoutPath), 'sp')
  const masterStyle = child(files.xml(files.linkedAs(layoutPath, 'slideMaster')), 'txStyles', 'bodyStyle')

  function shapeBlocks(shape: Xml, outer: Look['state']): FlowBlock[] {
    const state = outer ?? (isHidden(shape) ? 'hidden' : undefined)
    if (shape.name === 'AlternateContent') return treeBlocks(chosenAlternative(shape), state)
    if (shape.name === 'grpSp') return treeBlocks(shape, state)
    if (shape.name !== 'sp')
      return state ? [] : descendants(shape, ...GRAPHICS).flatMap((graphic) => graphicBlocks(graphic, files, path))
    const placeholder = placeholderOf(shape)
    const body = child(shape, 'txBody')
    if (placeholder?.type === 'sldNum') return []
    if (isTitle(shape)) return shapeText(body, { state, role: { kind: 'heading', level: 2 } })
    const isBody = placeholder && /^(?:body|obj)$/.test(placeholder.type ?? 'obj')
    const model = layoutShapes.find((other) => placeholder?.idx && placeholderOf(other)?.idx === placeholder.idx)
    return shapeText(body, { state, styles: isBody ? [child(model, 'txBody', 'lstStyle'), masterStyle] : [] })
  }

  const treeBlocks = (tree: Xml | undefined, state: Look['state']): FlowBlock[] =>
    children(tree)
      .sort((a, b) => Number(isTitle(b)) - Number(isTitle(a)))
      .flatMap((shape) => shapeBlocks(shape, state))
  return treeBlocks(child(slide, 'cSld', 'spTree'), undefined)
}

const speakerNotes = (notes: Xml | undefined) =>
  descendants(notes, 'sp')
    .filter((shape) => !/^(?:sldNum|sldImg|hdr|ftr|dt)$/.test(placeholderOf(shape)?.type ?? ''))
    .flatMap((shape) => shapeText(child(shape, 'txBody'), { role: { kind: 'quote', part: SPEAKER_NOTES } }))

function comments(list: Xml | undefined, authors: readonly Xml[]): FlowBlock[] {
  return children(list, 'cm')
    .flatMap((comment) => [comment, ...descendants(comment, 'reply')])
    .map((comment) => {
      const blocks = [paragraph(textIn(child(comment, 'text'))), ...shapeText(child(comment, 'txBody'))]
      const author = authors.find(({ attrs }) => attrs.id === comment.attrs.authorId)?.attrs.name
      return commentBlock(
        blocks.flatMap(({ lines }) => lines),
        { author },
      )
    })
}

/** The blocks of each slide of a PPTX file. One that the show skips is read, and named as such. */
export function readSlides(files: Package, main: string): FlowBlock[][] {
  const authors = ['commentAuthors', 'authors'].flatMap((type) => children(files.xml(files.linkedAs(main, type))))
  return children(child(files.required(main), 'sldIdLst')).map(({ attrs }) => {
    const path = files.linkedBy(main, attrs[':id']) ?? ''
    const slide = files.required(path)
    const part = slide.attrs.show === '0' ? 'Hidden slide' : undefined
    return [
      ...slideBlocks(files, path, slide).map((block) => (part ? { ...block, part } : block)),
      ...speakerNotes(files.xml(files.linkedAs(path, 'notesSlide'))),
      ...comments(files.xml(files.linkedAs(path, 'comments')), authors),
    ]
  })
}
