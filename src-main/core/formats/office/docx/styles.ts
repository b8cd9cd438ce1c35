import type { Font } from '../word/paragraphs'
import { child, children, numberSettingOf, settingOf, switchOf, type Xml } from '../xml'

type ParagraphSettings = { styleName?: string; outlineLevel?: number; listId?: number; listLevel?: number }
type Style = { font: Font; paragraph: ParagraphSettings }

const SHIFTS = { superscript: 'raised', subscript: 'lowered', baseline: null } as const
const NO_STYLE: Style = { font: {}, paragraph: {} }

/** Only what is set, so that spreading it over an inherited style leaves the rest. */
const defined = <T extends object>(settings: T) =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)) as T

function ownFont(properties: Xml | undefined): Font {
  if (!properties?.nodes.length) return {}
  const strike = switchOf(properties, 'strike')
  const doubleStrike = switchOf(properties, 'dstrike')
  const fonts = child(properties, 'rFonts')?.attrs
  return defined({
    name: fonts?.ascii ?? fonts?.asciiTheme,
    bold: switchOf(properties, 'b'),
    italic: switchOf(properties, 'i'),
    struck: strike || (doubleStrike ?? strike),
    hidden: switchOf(properties, 'vanish'),
    deleted: child(properties, 'del') || child(properties, 'moveFrom') ? true : undefined,
    shift: SHIFTS[settingOf(properties, 'vertAlign') as keyof typeof SHIFTS],
    rise: numberSettingOf(properties, 'position'),
  })
}

const ownSettings = (properties: Xml | undefined): ParagraphSettings =>
  defined({
    outlineLevel: numberSettingOf(properties, 'outlineLvl'),
    listId: numberSettingOf(properties, 'numPr', 'numId'),
    listLevel: numberSettingOf(properties, 'numPr', 'ilvl'),
  })

/** A Word file's styles, each with what it inherits. */
export class Styles {
  readonly #sources: Map<string | undefined, Xml>
  readonly #resolved = new Map<string | undefined, Style>()

  constructor(styles: Xml | undefined) {
    this.#sources = new Map(children(styles, 'style').map((style) => [style.attrs.styleId, style]))
  }

  style(id: string | undefined): Style {
    const source = id === undefined ? undefined : this.#sources.get(id)
    if (!source) return NO_STYLE
    const known = this.#resolved.get(id)
    if (known) return known
    // A style that is based on itself finds this.
    this.#resolved.set(id, NO_STYLE)
    const base = this.style(settingOf(source, 'basedOn'))
    const style = {
      font: { ...base.font, ...ownFont(child(source, 'rPr')) },
      paragraph: { ...base.paragraph, ...ownSettings(child(source, 'pPr')), styleName: settingOf(source, 'name') },
    }
    this.#resolved.set(id, style)
    return style
  }

  paragraph(properties: Xml | undefined): Style {
    const { font, paragraph } = this.style(settingOf(properties, 'pStyle'))
    return { font, paragraph: { ...paragraph, ...ownSettings(properties) } }
  }

  font(properties: Xml | undefined, inherited: Font): Font {
    return { ...inherited, ...this.style(settingOf(properties, 'rStyle')).font, ...ownFont(properties) }
  }
}
