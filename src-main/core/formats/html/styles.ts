import { compile } from 'css-select'
// The package's main entry loads data files that a bundle lacks.
import type * as css from 'css-tree'
import generate from 'css-tree/generator'
import parse from 'css-tree/parser'
import { ident } from 'css-tree/utils'
import type { AnyNode, Element } from 'domhandler'

/** The properties that change what a page says. */
const PROPERTY =
  /^(?:display|visibility|opacity|font-size|text-decoration(?:-line)?|vertical-align|position|top|bottom|list-style(?:-type)?|mso-hide|font-family)$/
const MENTIONS_PROPERTY = /display|visibility|opacity|font|text-decoration|vertical-align|position|list-style|mso-hide/i

export type Declarations = Record<string, string | undefined>
type Rule = { matches(element: Element): boolean; weight: number; order: number; declarations: Declarations }

const PARSING = { parseValue: false, parseAtrulePrelude: false }
const NONE: Declarations = {}

function declarationsOf(list: css.List<css.CssNode>): Declarations {
  const found: Declarations = {}
  for (const node of list) {
    const property = node.type === 'Declaration' ? node.property.toLowerCase() : ''
    if (node.type === 'Declaration' && PROPERTY.test(property))
      found[property] = generate(node.value).trim().toLowerCase()
  }
  return found
}

const WEIGHTS: Record<string, number> = {
  IdSelector: 10_000,
  ClassSelector: 100,
  AttributeSelector: 100,
  PseudoClassSelector: 100,
  TypeSelector: 1,
}

/** A name that an element must have for the selector to fit it, so that most rules need not be tried. */
function keyOf(parts: readonly css.CssNode[]): string {
  const last = parts.slice(parts.findLastIndex(({ type }) => type === 'Combinator') + 1)
  const keys = last.flatMap((part) => {
    if (part.type === 'ClassSelector') return `.${ident.decode(part.name)}`
    if (part.type === 'IdSelector') return `#${ident.decode(part.name)}`
    return part.type === 'TypeSelector' ? part.name.toLowerCase() : []
  })
  return keys.at(-1) ?? '*'
}

/** The rules that hold on any screen. One for a kind of screen, or for print, is left out. */
function rulesIn(nodes: css.List<css.CssNode>): css.Rule[] {
  return nodes.toArray().flatMap((node) => {
    if (node.type === 'Rule') return node
    if (node.type !== 'Atrule' || !node.block) return []
    const condition = node.prelude ? generate(node.prelude).trim() : ''
    const holds =
      node.name === 'layer' ||
      (node.name === 'media' && /^(?:all|screen)$|^\(min-width:[^()]*\)$/.test(condition.replace(/^screen and /, '')))
    return holds ? rulesIn(node.block.children) : []
  })
}

/** A page's style sheets, and each element's own style. */
export class StyleSheets {
  readonly #rules = new Map<string, Rule[]>()
  readonly #inline = new Map<string, Declarations>()
  #count = 0

  constructor(sources: readonly string[]) {
    for (const sheet of sources.map((source) => parse(source, PARSING) as css.StyleSheet)) {
      for (const { prelude, block } of rulesIn(sheet.children)) {
        const declarations = declarationsOf(block.children)
        if (prelude.type !== 'SelectorList' || Object.keys(declarations).length === 0) continue
        for (const selector of prelude.children) this.#add(selector as css.Selector, declarations)
      }
    }
  }

  #add(selector: css.Selector, declarations: Declarations): void {
    const parts = selector.children.toArray()
    let matches: Rule['matches']
    try {
      matches = compile<AnyNode, Element>(generate(selector))
    } catch {
      // It selects what is no element, such as ::before.
      return
    }
    const weight = parts.reduce((sum, { type }) => sum + (WEIGHTS[type] ?? 0), 0)
    const rules = this.#rules.get(keyOf(parts)) ?? []
    rules.push({ matches, weight, order: this.#count++, declarations })
    this.#rules.set(keyOf(parts), rules)
  }

  #own(style: string | undefined): Declarations {
    if (!style || !MENTIONS_PROPERTY.test(style)) return NONE
    const known =
      this.#inline.get(style) ??
      declarationsOf((parse(style, { ...PARSING, context: 'declarationList' }) as css.DeclarationList).children)
    this.#inline.set(style, known)
    return known
  }

  of(element: Element): Declarations {
    const { name, attribs } = element
    if (this.#count === 0) return this.#own(attribs.style)
    const keys = ['*', name, `#${attribs.id}`, ...(attribs.class?.split(/\s+/).map((one) => `.${one}`) ?? [])]
    const fitting = keys
      .flatMap((key) => this.#rules.get(key) ?? [])
      .filter(({ matches }) => matches(element))
      .sort((a, b) => a.weight - b.weight || a.order - b.order)
    return Object.assign({}, ...fitting.map(({ declarations }) => declarations), this.#own(attribs.style))
  }
}
