import { type Terms, termsOf } from '../language/terms'
import { type Definition, definitionsOf } from './definitions'
import type { Document } from './document'
import { type Passage, passagesOf } from './passages'
import { type Place, placesOf } from './sections'

const MAX_TITLE_CHARS = 120

/** A passage with its search terms, which spaces divide. */
export type IndexedPassage = Passage & Record<keyof Terms, string>

/** A document with all that the library stores about it. */
export type IndexedDocument = Document & {
  title: string
  places: Place[]
  definitions: Definition[]
  passages: IndexedPassage[]
}

export const titleFromName = (name: string) =>
  name
    .replace(/\.\w{1,8}$/, '')
    .replaceAll('_', ' ')
    .slice(0, MAX_TITLE_CHARS)

/** The opening heading, where the format makes that a title, or else the file's name. */
function titleOf({ blocks, lines, pages }: Document, name: string): string {
  const [opening] = blocks
  const heading = pages.length === 0 && opening?.kind === 'heading' && opening.level === 1 ? lines[0]?.text : undefined
  return heading?.slice(0, MAX_TITLE_CHARS) ?? titleFromName(name)
}

export function indexDocument(document: Document, name: string): IndexedDocument {
  const title = titleOf(document, name)
  const places = placesOf(document)
  const passages = passagesOf(document, places).map((passage) => {
    const text = `${title}\n${passage.context}\n${passage.text}`
    // English has a stemmer, so it needs no fragments of its own.
    const { words, fragments } = termsOf(text, passage.language === 'english' ? 'foreign' : 'all')
    return { ...passage, words: words.join(' '), fragments: fragments.join(' ') }
  })
  return { ...document, title, places, definitions: definitionsOf(document.lines), passages }
}
