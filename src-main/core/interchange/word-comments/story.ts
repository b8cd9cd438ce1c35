import { type Element, isTag } from 'domhandler'
import { DomUtils, parseDocument } from 'htmlparser2'
import { LETTER } from './find-sentences'

const SIGN = /&#x?[\da-f]+;|&\w+;|[^&]/gi

/** A place in the text of a `w:t`, and the XML to put there, between runs. */
export type Cut = { text: Element; at: number; xml: string }
/** One letter of a story, by where its XML starts and ends in its `w:t`. */
export type Letter = { story: Story; text: Element; start: number; end: number; sign: string }

function shown(written: string): string {
  const code = /^&#(x?)([\da-f]+);$/i.exec(written)
  if (code) return String.fromCharCode(Number.parseInt(code[2] ?? '', code[1] ? 16 : 10))
  return written.length > 1 ? '&' : written
}

/** A part of a Word file that holds running text. All of it but the cut runs is written back to the byte. */
export class Story {
  readonly letters: Letter[] = []
  readonly cuts: Cut[] = []
  readonly #xml: string

  constructor(xml: string) {
    this.#xml = xml
    const options = { xmlMode: true, decodeEntities: false, withStartIndices: true, withEndIndices: true }
    for (const text of DomUtils.getElementsByTagName('w:t', parseDocument(xml, options))) {
      if (!text.parent || !isTag(text.parent) || text.parent.name !== 'w:r') continue
      for (const { 0: written, index } of DomUtils.textContent(text).matchAll(SIGN)) {
        const sign = shown(written)
        if (LETTER.test(sign)) this.letters.push({ story: this, text, start: index, end: index + written.length, sign })
      }
    }
  }

  toString(): string {
    const texts = [...Map.groupBy(this.cuts, ({ text }) => text)].sort(
      ([a], [b]) => Number(b.startIndex) - Number(a.startIndex),
    )
    let xml = this.#xml
    for (const [text, cuts] of texts)
      xml = xml.slice(0, Number(text.startIndex)) + this.#cutUp(text, cuts) + xml.slice(Number(text.endIndex) + 1)
    return xml
  }

  /** Each cut ends the run, and starts another with the same formatting. */
  #cutUp(text: Element, cuts: readonly Cut[]): string {
    const look = text.parent?.children.find((node) => isTag(node) && node.name === 'w:rPr')
    const formatting = look ? this.#xml.slice(Number(look.startIndex), Number(look.endIndex) + 1) : ''
    const content = DomUtils.textContent(text)
    const opening = '<w:t xml:space="preserve">'
    const ordered = cuts.toSorted((a, b) => a.at - b.at)
    const pieces = ordered.map(
      ({ at, xml }, i) => `${content.slice(ordered[i - 1]?.at ?? 0, at)}</w:t></w:r>${xml}<w:r>${formatting}${opening}`,
    )
    return `${opening}${pieces.join('')}${content.slice(ordered.at(-1)?.at)}</w:t>`
  }
}
