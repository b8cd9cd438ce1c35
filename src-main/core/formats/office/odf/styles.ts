import type { ListLevel } from '../../flow/list-counter'
import { styleShownBy } from '../../flow/number-styles'
import type { Font } from '../word/paragraphs'
import { child, children, descendants, type Xml } from '../xml'

function ownFont(properties: Xml | undefined): Font {
  const attrs = properties?.attrs ?? {}
  const font: Font = {}
  if (attrs['font-weight']) font.bold = attrs['font-weight'] === 'bold'
  if (attrs['font-style']) font.italic = attrs['font-style'] === 'italic'
  if (attrs['font-name']) font.name = attrs['font-name'].replace(/(?<=[a-z])\d$/, '')
  const strike = attrs['text-line-through-style'] ?? attrs['text-line-through-type']
  if (strike) font.struck = strike !== 'none'
  if (attrs.display) font.hidden = attrs.display === 'none'
  const position = attrs['text-position']
  if (position) {
    const rise = Number.parseFloat(position.replace('super', '33').replace('sub', '-33'))
    const direction = rise > 0 ? 'raised' : 'lowered'
    font.shift = Math.abs(rise) < 15 ? null : direction
  }
  return font
}

function levelOf({ name, attrs }: Xml): ListLevel {
  if (!/^(?:list-level-style-number|outline-level-style)$/.test(name))
    return { style: 'bullet', template: '', start: 1 }
  const level = Math.min(Number(attrs.level) || 1, 10)
  const shown = Math.min(Number(attrs['display-levels']) || 1, level)
  const numbers = Array.from({ length: shown }, (_, i) => `%${level - shown + i + 1}`).join('.')
  const format = attrs['num-format'] ?? ''
  const style = format ? styleShownBy(format) : 'none'
  return {
    style: attrs['num-letter-sync'] === 'true' ? style : style.replace('Letter', 'Alphabetic'),
    template:
      attrs['num-list-format']?.replace(/%(\d+)%/g, '%$1') ??
      `${attrs['num-prefix'] ?? ''}${numbers}${attrs['num-suffix'] ?? ''}`,
    start: Number(attrs['start-value'] ?? 1),
    isLegal: attrs['is-legal'] === 'true',
  }
}

/** The styles of an OpenDocument file. Of two with one name, the later part's holds. */
export class OdfStyles {
  readonly #styles = new Map<string, Xml>()
  readonly #fonts = new Map<string, Font>()
  readonly #lists = new Map<string | undefined, ListLevel[]>()
  readonly outline: ListLevel[] = []

  constructor(parts: readonly (Xml | undefined)[]) {
    const levelsOf = (style: Xml) => {
      const levels: ListLevel[] = []
      for (const level of children(style))
        if (Number(level.attrs.level) <= 10) levels[Number(level.attrs.level) - 1] = levelOf(level)
      return levels
    }
    for (const group of parts.flatMap((part) => [child(part, 'styles'), child(part, 'automatic-styles')])) {
      for (const style of children(group, 'style')) this.#styles.set(`${style.attrs.family} ${style.attrs.name}`, style)
      for (const style of descendants(group, 'list-style')) this.#lists.set(style.attrs.name, levelsOf(style))
      for (const style of children(group, 'outline-style')) this.outline = levelsOf(style)
    }
  }

  /** A style and those that it inherits from, the nearest first. */
  lineage(family: string, name: string | undefined): Xml[] {
    const found: Xml[] = []
    let style = this.#styles.get(`${family} ${name}`)
    while (style && !found.includes(style)) {
      found.push(style)
      style = this.#styles.get(`${family} ${style.attrs['parent-style-name']}`)
    }
    return found
  }

  font(family: string, name: string | undefined): Font {
    const key = `${family} ${name}`
    const font: Font =
      this.#fonts.get(key) ??
      Object.assign(
        {},
        ...this.lineage(family, name)
          .map((style) => ownFont(child(style, 'text-properties')))
          .reverse(),
      )
    this.#fonts.set(key, font)
    return font
  }

  list(name: string | undefined): ListLevel[] | undefined {
    return this.#lists.get(name)
  }
}
