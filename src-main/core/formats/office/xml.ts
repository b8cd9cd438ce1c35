import { Parser } from 'htmlparser2'
import { nestedTooDeeply } from '../limits'

/**
 * An element of an Office file. Programs choose their own prefixes, so names are kept without them. An attribute that
 * had one is also kept as ":name", which tells `r:id` from `id`.
 */
export type Xml = { name: string; attrs: Record<string, string | undefined>; nodes: (Xml | string)[] }

const MAX_DEPTH = 400

const localName = (name: string) => name.slice(name.indexOf(':') + 1)

export function parseXml(source: string): Xml {
  const top: Xml = { name: '', attrs: {}, nodes: [] }
  const open = [top]
  const handler = {
    onopentag(name: string, attributes: Record<string, string>) {
      const element: Xml = { name: localName(name), attrs: {}, nodes: [] }
      for (const [key, value] of Object.entries(attributes)) {
        if (!key.includes(':')) element.attrs[key] = value
        else {
          element.attrs[`:${localName(key)}`] = value
          element.attrs[localName(key)] ??= value
        }
      }
      open.at(-1)?.nodes.push(element)
      if (open.push(element) > MAX_DEPTH) throw nestedTooDeeply()
    },
    onclosetag: () => void open.pop(),
    ontext: (text: string) => void open.at(-1)?.nodes.push(text),
  }
  new Parser(handler, { xmlMode: true }).end(source)
  return children(top)[0] ?? top
}

export const children = (parent: Xml | undefined, name?: string): Xml[] =>
  parent?.nodes.filter((node): node is Xml => typeof node !== 'string' && (!name || node.name === name)) ?? []

/** The first element along a path of names. */
export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  let found = parent
  for (const name of path)
    found = found?.nodes.find((node): node is Xml => typeof node !== 'string' && node.name === name)
  return found
}

/** The outermost elements with one of these names, at any depth. */
export const descendants = (parent: Xml | undefined, ...names: string[]): Xml[] =>
  children(parent).flatMap((element) => (names.includes(element.name) ? element : descendants(element, ...names)))

export const textIn = (element: Xml | undefined): string =>
  element?.nodes.map((node) => (typeof node === 'string' ? node : textIn(node))).join('') ?? ''

/** Most settings are an element with a `val`. */
export const settingOf = (parent: Xml | undefined, ...path: string[]) => child(parent, ...path)?.attrs.val

export function numberSettingOf(parent: Xml | undefined, ...path: string[]): number | undefined {
  const value = Number.parseInt(settingOf(parent, ...path) ?? '', 10)
  return Number.isNaN(value) ? undefined : value
}

/** A switch is on if its element is there and does not say otherwise. Undefined if it is not there. */
export function switchOf(parent: Xml | undefined, name: string): boolean | undefined {
  const element = child(parent, name)
  return element && !/^(?:0|false|off)$/.test(element.attrs.val ?? '')
}

/** Newer content comes with a stand-in for older programs. Reading both would double it. */
export function chosenAlternative(alternatives: Xml): Xml | undefined {
  const choice = child(alternatives, 'Choice')
  const fallback = child(alternatives, 'Fallback')
  const holdsText = (element: Xml | undefined) => descendants(element, 't').length > 0
  return choice && (holdsText(choice) || !holdsText(fallback)) ? choice : fallback
}
