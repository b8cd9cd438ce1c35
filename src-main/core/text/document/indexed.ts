import { indexTermsOf, type Terms } from '../language/terms'
import { splitAtClauses } from '../outline/paths'
import { type Definition, definitionsOf } from './definitions'
import type { Document } from './document'
import { type Passage, passagesOf } from './passages'
import { type Place, placesOf } from './sections'
import { titleOf } from './title'

/** A passage with its search terms, which spaces divide. */
export type IndexedPassage = Passage & Record<keyof Terms, string>

/** A document with all that the library stores about it. */
export type IndexedDocument = Document & {
  title: string
  places: Place[]
  definitions: Definition[]
  passages: IndexedPassage[]
}

export function indexDocument(read: Document, name: string): IndexedDocument {
  const document = { ...read, ...splitAtClauses(read) }
  const title = titleOf(document, name)
  const places = placesOf(document)
  const passages = passagesOf(document, places).map((passage) => {
    const text = `${title}\n${passage.context}\n${passage.text}`
    // English has a stemmer, so it needs no fragments of its own.
    const { words, fragments } = indexTermsOf(text, passage.language === 'english' ? 'foreign' : 'all')
    return { ...passage, words: words.join(' '), fragments: fragments.join(' ') }
  })
  return { ...document, title, places, definitions: definitionsOf(document.lines), passages }
}
