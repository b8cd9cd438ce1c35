import { PinciteError } from '../../../../contract/errors'
import { notice } from '../../../../contract/notice'
import { nestedTooDeeply } from '../../limits'

export type Control = { word: string; value?: number }
/** Text is held as bytes, one to a character, until its font tells their encoding. */
export type Group = { nodes: RtfNode[] }
export type RtfNode = Group | Control | string

const MAX_DEPTH = 400

export const isGroup = (node: RtfNode | undefined): node is Group => typeof node === 'object' && 'nodes' in node
export const isControl = (node: RtfNode | undefined): node is Control => typeof node === 'object' && 'word' in node

/** The word that says what a group is. */
export function destinationOf({ nodes: [first, second] }: Group): string | undefined {
  const control = isControl(first) && first.word === '*' ? second : first
  return isControl(control) ? control.word : undefined
}

/** The outermost groups of this kind, at any depth. */
export const groupsIn = (group: Group | undefined, destination: string): Group[] =>
  group?.nodes
    .filter(isGroup)
    .flatMap((inner) => (destinationOf(inner) === destination ? inner : groupsIn(inner, destination))) ?? []

export const controlIn = (group: Group | undefined, word: string) =>
  group?.nodes.find((node): node is Control => isControl(node) && node.word === word)

export const bytesIn = (group: Group | undefined) =>
  group?.nodes.filter((node) => typeof node === 'string').join('') ?? ''

export function parseRtf(bytes: Buffer): Group {
  const source = bytes.toString('latin1')
  const token = /\\([a-z]{1,32})(-?\d{1,10})? ?|\\'([\da-f]{2})|\\(.)|([{}])|([^\\{}]+)/gis
  const top: Group = { nodes: [] }
  const open = [top]
  for (let match = token.exec(source); match; match = token.exec(source)) {
    const [, word, value, hex, symbol = '', brace, plain] = match
    const { nodes } = open.at(-1) ?? top
    let text = plain?.replace(/[\r\n]/g, '')
    if (hex) text = String.fromCharCode(Number.parseInt(hex, 16))
    if (/[\\{}]/.test(symbol)) text = symbol
    if (word === 'bin') {
      const end = token.lastIndex + Math.max(0, Number(value ?? 0))
      text = bytes.toString('hex', token.lastIndex, end)
      token.lastIndex = end
    }
    if (text !== undefined) {
      if (typeof nodes.at(-1) === 'string') nodes[nodes.length - 1] += text
      else if (text) nodes.push(text)
    } else if (brace === '{') {
      const group = { nodes: [] }
      nodes.push(group)
      if (open.push(group) > MAX_DEPTH) throw nestedTooDeeply()
    } else if (brace === '}') {
      open.pop()
      if (open.length === 1 && isGroup(top.nodes[0])) return top.nodes[0]
    } else
      nodes.push({ word: word ?? (/[\r\n]/.test(symbol) ? 'par' : symbol), value: value ? Number(value) : undefined })
  }
  throw new PinciteError('file_corrupt', notice('office.damaged'))
}
