import type { FlowBlock } from '../../flow/flow'
import { type Role, textBlocks } from '../../flow/lines'
import { ListCounter, type ListLevel } from '../../flow/list-counter'
import type { Look, Run } from '../../flow/runs'
import { shownIn } from '../../flow/symbols'
import { officeEquation } from '../equation'
import { child, children, chosenAlternative, textIn, type Xml } from '../xml'

// The text of a shape, which is written alike on a slide, on a sheet and in a chart.

const NUMBER_STYLES: [RegExp, string][] = [
  [/^alphaLc/, 'lowerLetter'],
  [/^alphaUc/, 'upperLetter'],
  [/^romanLc/, 'lowerRoman'],
  [/^romanUc/, 'upperRoman'],
  [/^ea1/, 'chineseCounting'],
  [/^circleNum/, 'decimalEnclosedCircle'],
]
const TEMPLATES: [RegExp, string][] = [
  [/ParenBoth$/, '(%)'],
  [/ParenR$/, '%)'],
  [/Period$/, '%.'],
]
const MAX_LEVEL = 8

function lookOf(properties: Xml | undefined): Look {
  const { b, i, strike = 'noStrike', baseline } = properties?.attrs ?? {}
  const rise = Number.parseFloat(baseline ?? '0')
  return {
    strong: b === '1',
    emphasis: i === '1',
    ...(rise !== 0 && { shift: rise > 0 ? 'raised' : 'lowered' }),
    ...(strike !== 'noStrike' && { state: 'struck' }),
  }
}

function runsOf(parent: Xml | undefined): Run[] {
  return children(parent).flatMap((element): Run[] => {
    if (element.name === 'br') return [{ text: '\n' }]
    if (element.name === 'AlternateContent') return runsOf(chosenAlternative(element))
    if (element.name === 'm') return [{ text: children(element).map(officeEquation).join('') }]
    if (element.name !== 'r' && element.name !== 'fld') return []
    const properties = child(element, 'rPr')
    const text = shownIn(child(properties, 'latin')?.attrs.typeface, textIn(child(element, 't')))
    const symbolFont = child(properties, 'sym')?.attrs.typeface
    return [{ ...lookOf(properties), text: text.replace(/[\uf020-\uf0ff]/g, (code) => shownIn(symbolFont, code)) }]
  })
}

function levelOf({ attrs: { type = '', startAt } }: Xml, level: number): ListLevel {
  const template = TEMPLATES.find(([ending]) => ending.test(type))?.[1] ?? '%'
  return {
    style: NUMBER_STYLES.find(([opening]) => opening.test(type))?.[1] ?? 'decimal',
    template: template.replace('%', `%${level + 1}`),
    start: Number(startAt) || 1,
  }
}

type Setting = {
  role?: Role
  state?: Look['state'] /** The list styles that apply, the nearest first. */
  styles?: (Xml | undefined)[]
}

export function shapeText(body: Xml | undefined, { role, state, styles = [] }: Setting = {}): FlowBlock[] {
  // Each level counts for itself, for as long as nothing else stands at that level or outside it.
  const lists: ({ kind: string; counter: ListCounter } | undefined)[] = []
  return children(body, 'p').flatMap((paragraph) => {
    const runs = runsOf(paragraph).map((run) => (state ? { ...run, state } : run))
    if (!runs.some(({ text }) => text.trim())) return []
    const own = child(paragraph, 'pPr')
    const level = Math.min(Math.max(0, Number(own?.attrs.lvl) || 0), MAX_LEVEL)
    const bullet = [own, ...[child(body, 'lstStyle'), ...styles].map((style) => child(style, `lvl${level + 1}pPr`))]
      .flatMap((properties) => children(properties))
      .find(({ name }) => /^bu(?:None|AutoNum|Char|Blip)$/.test(name))
    const kind = bullet?.name === 'buAutoNum' ? `${bullet.attrs.type} ${bullet.attrs.startAt}` : ''
    const list = lists[level]?.kind === kind ? lists[level] : { kind, counter: new ListCounter() }
    lists.length = level
    lists[level] = list
    if (role || !bullet || bullet.name === 'buNone') return textBlocks(role ?? { kind: 'paragraph' }, runs)
    if (!kind) return textBlocks({ kind: 'item', level: level + 1, marker: '-' }, runs)
    const levels = Array.from({ length: level + 1 }, () => levelOf(bullet, level))
    return textBlocks({ kind: 'item', level: level + 1 }, runs, list?.counter.next(levels, level))
  })
}
