import { type FlowBlock, placeOf } from '../../flow/flow'
import { commentBlock, type Role, textBlocks } from '../../flow/lines'
import { ListCounter, type ListLevel } from '../../flow/list-counter'
import { Margins } from '../../flow/margins'
import type { Run } from '../../flow/runs'
import { tickBox } from '../../flow/symbols'
import { type SourceRow, tableBlocks } from '../../flow/table'
import { mathMlIn } from '../equation'
import type { Package } from '../package'
import { SPEAKER_NOTES } from '../slides'
import { type Font, lookOf } from '../word/paragraphs'
import { child, children, descendants, textIn, type Xml } from '../xml'
import { odfChart } from './chart'
import { odfRuns } from './runs'
import { OdfStyles } from './styles'

type List = { counter: ListCounter; levels: ListLevel[]; level: number }
/** `takeLabel` numbers the first paragraph of a list item. */
type Setting = { font: Font; role?: Role; list?: List; takeLabel?(): string | null | undefined }

const MAX_REPEATS = 100
const NOT_SHOWN = /^(?:tracked-changes|forms|desc|title|notes|.*-decls|.*-source)$/
const SHAPES = /^(?:frame|custom-shape|g|rect|ellipse|caption)$/

/** The reader of one OpenDocument text or presentation. */
class OdfReader {
  readonly margins = new Margins()
  readonly #files: Package
  readonly #styles: OdfStyles
  readonly #deletions: Map<string | undefined, Xml | undefined>
  readonly #controls: Map<string | undefined, Xml>
  readonly #headings = new ListCounter()
  /** By their own names and by their styles', for a later list to continue. */
  readonly #counters = new Map<string, ListCounter>()

  constructor(files: Package, part: Xml | undefined) {
    this.#files = files
    this.#styles = new OdfStyles([files.xml('styles.xml'), part])
    const body = children(child(part, 'body'))[0]
    const changes = children(child(body, 'tracked-changes'))
    this.#deletions = new Map(changes.map((change) => [change.attrs.id, child(change, 'deletion')]))
    const controls = descendants(child(body, 'forms'), 'form').flatMap((form) => children(form))
    this.#controls = new Map(controls.map((control) => [control.attrs.id, control]))
  }

  blocks(parent: Xml | undefined, setting: Setting = { font: {} }): FlowBlock[] {
    return children(parent).flatMap((element) => this.#element(element, setting))
  }

  #element(element: Xml, setting: Setting): FlowBlock[] {
    const { name, attrs } = element
    if (name === 'p' || name === 'h') return this.#paragraph(element, setting)
    if (name === 'list') return this.#list(element, setting)
    if (name === 'table') return tableBlocks(this.#rows(element, setting.font, false))
    if (name === 'change') return textBlocks({ kind: 'paragraph' }, this.#deleted(element))
    if (name === 'image' || name === 'object' || name === 'object-ole') return this.#embedded(element)
    if (name === 'annotation')
      return [
        commentBlock(
          this.blocks(element).flatMap(({ lines }) => lines),
          { author: textIn(child(element, 'creator')) },
        ),
      ]
    if (NOT_SHOWN.test(name) || attrs.class === 'page-number') return []
    if (attrs.class === 'title') return this.blocks(element, { ...setting, role: { kind: 'heading', level: 2 } })
    // A frame's picture only stands in for its table or its object.
    const content = name === 'frame' ? (child(element, 'table') ?? child(element, 'object')) : undefined
    if (content) return this.#element(content, setting)
    return this.blocks(
      element,
      attrs.display === 'none' ? { ...setting, font: { ...setting.font, hidden: true } } : setting,
    )
  }

  #deleted({ attrs }: Xml): Run[] {
    const content = children(this.#deletions.get(attrs['change-id'])).filter(({ name }) => name !== 'change-info')
    return [{ text: content.map(textIn).join(' '), state: 'deleted' }]
  }

  #objectOf(element: Xml | undefined): Xml | undefined {
    if (!element?.attrs.href) return children(element)[0]
    return this.#files.xml(this.#files.resolve('', `${element.attrs.href}/content.xml`))
  }

  #embedded(element: Xml): FlowBlock[] {
    if (element.name === 'object') {
      const object = this.#objectOf(element)
      return object?.name === 'math'
        ? textBlocks({ kind: 'paragraph' }, [{ text: mathMlIn(object) }])
        : odfChart(object)
    }
    const path = this.#files.resolve('', element.attrs.href ?? '')
    const embedded = this.#files.embedded(element.name === 'image' ? 'picture' : 'document', path)
    return embedded ? [placeOf(embedded)] : []
  }

  #control({ attrs }: Xml): string {
    const control = this.#controls.get(attrs.control)
    if (!control) return ''
    const {
      label = '',
      value = '',
      'current-value': typed,
      'current-state': state,
      'current-selected': isOn,
    } = control.attrs
    if (/^(?:checkbox|radio)$/.test(control.name)) return `${tickBox(state === 'checked' || isOn === 'true')} ${label}`
    const chosen = children(control, 'option').filter((option) => option.attrs['current-selected'] === 'true')
    return chosen.map((option) => option.attrs.label).join(', ') || (typed ?? value)
  }

  #paragraph(paragraph: Xml, { font: inherited, role: given, list, takeLabel }: Setting): FlowBlock[] {
    const { name, attrs } = paragraph
    const anchored: FlowBlock[] = []
    const base = { ...inherited, ...this.#styles.font('paragraph', attrs['style-name']) }
    const runs = odfRuns(paragraph, base, this.#styles, (element, font) => {
      if (element.name === 'change') return this.#deleted(element)
      if (element.name === 'control') return [{ ...lookOf(font), text: this.#control(element) }]
      if (element.name === 'note') {
        const label = textIn(child(element, 'note-citation'))
        return [this.margins.addNote(label, this.blocks(child(element, 'note-body')), lookOf(font))]
      }
      if (element.name === 'annotation')
        this.margins.addComment(textIn(child(element, 'creator')), this.blocks(element))
      if (!SHAPES.test(element.name)) return undefined
      const object = this.#objectOf(child(element, 'object'))
      if (object?.name === 'math') return [{ state: lookOf(font).state, text: mathMlIn(object) }]
      const isWatermark = /^PowerPlusWaterMark/.test(element.attrs.name ?? '')
      if (isWatermark) return [{ text: descendants(element, 'p').map(textIn).join(' '), state: 'watermark' }]
      anchored.push(...this.#element(element, { font: { hidden: font.hidden } }))
      return []
    })

    const styles = this.#styles.lineage('paragraph', attrs['style-name']).map((style) => style.attrs)
    const isTitle = styles.some((style) => style.name === 'Title')
    const level = name === 'h' || isTitle ? Math.min(Number(attrs['outline-level']) || 1, 10) : undefined
    const isGone =
      runs.some(({ state }) => state === 'hidden') && runs.every(({ state, text }) => state || !text.trim())
    let label = isGone ? undefined : takeLabel?.()
    const isInOutline =
      name === 'h' &&
      !list &&
      attrs['is-list-header'] !== 'true' &&
      !styles.some((style) => style['list-style-name'] === '')
    if (isInOutline && level) label = this.#headings.next(this.#styles.outline, level - 1)

    let role: Role = given ?? { kind: 'paragraph' }
    if (level) role = { kind: 'heading', level }
    else if (list && !given) role = { kind: 'item', level: list.level + 1, ...(label === null && { marker: '-' }) }
    return [...textBlocks(role, runs, label ?? undefined), ...anchored]
  }

  #list(element: Xml, setting: Setting): FlowBlock[] {
    const { id, 'style-name': style, 'continue-list': continued, 'continue-numbering': continues } = element.attrs
    const outer = setting.list
    const earlier = this.#counters.get(continued ?? (continues === 'true' ? `style ${style}` : ''))
    const list: List = {
      counter: outer?.counter ?? earlier ?? new ListCounter(),
      levels: this.#styles.list(style) ?? outer?.levels ?? [],
      level: outer ? Math.min(outer.level + 1, 9) : 0,
    }
    if (!outer) for (const key of [id, `style ${style}`]) if (key) this.#counters.set(key, list.counter)
    return children(element).flatMap((item) => {
      const start = item.attrs['start-value']
      if (start) list.counter.restart(list.level, Number(start))
      let isLabelled = item.name === 'list-header'
      const takeLabel = () => {
        if (isLabelled) return undefined
        isLabelled = true
        const label = list.counter.next(list.levels, list.level)
        return (list.levels[list.level]?.style ?? 'bullet') === 'bullet' ? null : label
      }
      return this.blocks(item, { ...setting, list, takeLabel })
    })
  }

  #rows(parent: Xml, font: Font, isHeader: boolean): SourceRow[] {
    return children(parent).flatMap((row) => {
      if (row.name !== 'table-row') return this.#rows(row, font, row.name === 'table-header-rows')
      const cells = children(row, 'table-cell').flatMap((cell) => {
        const { attrs } = cell
        const one = {
          blocks: this.blocks(cell, { font }),
          across: Number(attrs['number-columns-spanned']),
          down: Number(attrs['number-rows-spanned']),
        }
        return new Array<typeof one>(
          Math.min(Math.max(1, Math.floor(Number(attrs['number-columns-repeated'])) || 1), MAX_REPEATS),
        ).fill(one)
      })
      return { cells, isHeader }
    })
  }
}

export function readOdt(files: Package): FlowBlock[] {
  const content = files.required('content.xml')
  const reader = new OdfReader(files, content)
  const blocks = reader.blocks(child(content, 'body', 'text'))
  const styles = files.xml('styles.xml')
  const edges = new OdfReader(files, styles)
  for (const edge of descendants(styles, 'master-page').flatMap((page) => children(page)))
    if (/^(?:header|footer)/.test(edge.name)) reader.margins.addHeaderOrFooter(edges.blocks(edge))
  return [...blocks, ...reader.margins.blocks()]
}

/** The blocks of each slide. */
export function readOdp(files: Package): FlowBlock[][] {
  const content = files.required('content.xml')
  const reader = new OdfReader(files, content)
  return children(child(content, 'body', 'presentation'), 'page').map((page) => [
    ...reader.blocks(page),
    ...reader.blocks(child(page, 'notes'), { font: {}, role: { kind: 'quote', part: SPEAKER_NOTES } }),
  ])
}
