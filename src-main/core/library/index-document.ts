import { definitionsOf } from '../document/definitions'
import type { Document } from '../document/document'
import { passagesOf } from '../document/passages'
import { placesOf } from '../document/sections'
import { termsOf } from '../language/terms'
import type { Db } from '../store/connection'
import { insertContent } from '../store/content'
import { insertDefinitions } from '../store/definitions'
import { type DocumentRecord, saveDocument } from '../store/documents'
import { insertPassage } from '../store/passages'

const MAX_TITLE_CHARS = 120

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

/**
 * Works out a document's passages and search terms, and returns the step that writes them. The two are apart so
 * that the library is locked for the writing alone.
 */
export function prepareIndex(
  { id, name, bytes, encodingChosen }: Pick<DocumentRecord, 'id' | 'name' | 'bytes' | 'encodingChosen'>,
  document: Document,
): (db: Db) => void {
  const title = titleOf(document, name)
  const places = placesOf(document)
  const definitions = definitionsOf(document.lines)
  const passages = passagesOf(document, places).map((passage) => {
    const { words, fragments } = termsOf(`${title}\n${passage.context}\n${passage.text}`)
    // English has a stemmer, so it needs no fragments of its own.
    const kept = passage.language === 'english' ? fragments.filter((fragment) => !/^\w+$/.test(fragment)) : fragments
    return { passage, terms: { words, fragments: kept } }
  })

  return (db) => {
    const { format, encoding, warnings, pages, lines } = document
    saveDocument(db, {
      encodingChosen,
      id,
      name,
      title,
      format,
      encoding,
      bytes,
      warnings,
      pageCount: pages.length || null,
      lineCount: lines.length,
    })
    insertContent(db, id, document, places)
    insertDefinitions(db, id, definitions)
    for (const { passage, terms } of passages) insertPassage(db, id, passage, terms)
  }
}
