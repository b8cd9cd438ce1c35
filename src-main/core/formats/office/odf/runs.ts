import type { Run } from '../../flow/runs'
import { tickBox } from '../../flow/symbols'
import { type Font, lookOf, runOf } from '../word/paragraphs'
import { child, children, textIn, type Xml } from '../xml'
import type { OdfStyles } from './styles'

/** Reads what is no plain text, such as a note or a frame. Undefined for an element that it does not know. */
export type ReadSpecial = (element: Xml, font: Font) => Run[] | undefined

const SPACES: Record<string, string> = { s: ' ', tab: ' ', 'line-break': '\n' }

/** What a tick box or a list that came from a Word form shows. */
function formChoice(field: Xml): string | undefined {
  const values = (name: string) =>
    children(field, 'param').flatMap(({ attrs }) => (attrs.name === name ? (attrs.value ?? '') : []))
  const type = field.attrs.type ?? ''
  if (type.endsWith('FORMCHECKBOX')) return tickBox(values('Checkbox_Checked')[0] === 'true')
  return type.endsWith('FORMDROPDOWN')
    ? values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)]
    : undefined
}

/** The content of one paragraph of an OpenDocument file. */
export function odfRuns(parent: Xml | undefined, font: Font, styles: OdfStyles, readSpecial: ReadSpecial): Run[] {
  const within = (element: Xml | undefined, own: Font = {}) =>
    odfRuns(element, { ...font, ...own }, styles, readSpecial)
  return (parent?.nodes ?? []).flatMap((node): Run[] => {
    if (typeof node === 'string') return [runOf(node.replace(/[ \t\n]+/g, ' '), font)]
    const { name, attrs } = node
    const special = readSpecial(node, font)
    if (special) return special
    if (Object.hasOwn(SPACES, name)) return [{ ...lookOf(font), text: SPACES[name] ?? '' }]
    if (name === 'ruby')
      return [...within(child(node, 'ruby-base')), { text: textIn(child(node, 'ruby-text')), state: 'reading' }]
    if (name === 'fieldmark') return [{ ...lookOf(font), text: formChoice(node) ?? '' }]
    if (name === 'hidden-text') return within(node, { hidden: attrs['is-hidden'] === 'true' })
    if (name === 'number' || name === 'annotation') return []
    return within(node, styles.font('text', attrs['style-name']))
  })
}
