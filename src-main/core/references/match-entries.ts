import { withoutMarkup } from '../library/papers'
import { listDocuments } from '../store/catalogue'
import type { Db } from '../store/connection'
import { getLines } from '../store/content'
import { sourcesOf } from '../store/sources'
import { doiIn } from '../text/document/paper'
import { titleFromName } from '../text/document/title'
import { squeeze } from '../text/language/fold'
import { textWeight } from '../text/language/scripts'
import type { Entry } from './read-entries'

/** A title stands among the first few lines. Further down, it would be that of a work that is cited. */
const OPENING = { lines: 8, leastTitleWeight: 20 }

type Known = { id: string; names: string[]; doi: string | undefined; titles: string[]; opening: string }
type Wanted = { files: string[]; doi: string | undefined; title: string }

const bareDoi = (doi?: string | null) => doi?.toLowerCase().replace(/^.*?(?=10\.)/, '')

/** The surest first. */
const SIGNS: ((entry: Wanted, document: Known) => boolean)[] = [
  (entry, document) => entry.doi !== undefined && entry.doi === document.doi,
  (entry, document) => document.titles.includes(entry.title),
  (entry, document) => document.names.some((name) => entry.files.includes(name)),
  (entry, document) => textWeight(entry.title) >= OPENING.leastTitleWeight && document.opening.includes(entry.title),
]

const openingOf = (db: Db, id: string) => getLines(db, id, 1, OPENING.lines).map(({ text }) => text)

const knownDocuments = (db: Db): Known[] =>
  listDocuments(db).map(({ id, name, title, paper }) => ({
    id,
    names: sourcesOf(db, id).map((source) => squeeze(source.name)),
    doi: bareDoi(paper?.doi ?? doiIn(openingOf(db, id))),
    titles: [paper?.title ?? title, titleFromName(name)].map(squeeze).filter(Boolean),
    opening: squeeze(openingOf(db, id).join('')),
  }))

const wantedBy = ({ item, files }: Entry): Wanted => ({
  files: files
    .replaceAll('%20', ' ')
    .split(/[\\/:;]/)
    .map(squeeze),
  doi: bareDoi(item.DOI),
  title: squeeze(withoutMarkup(item.title ?? '')),
})

/** An entry for each document that just one fits. A wrong reference is worse than none, so a tie gives nothing. */
export function matchEntries(db: Db, entries: readonly Entry[]): Map<string, Entry> {
  const wanted = entries.map((entry) => ({ entry, ...wantedBy(entry) }))
  const matched = new Map<string, Entry>()
  for (const document of knownDocuments(db)) {
    let fitting = wanted.filter((entry) => SIGNS.some((fits) => fits(entry, document)))
    for (const fits of SIGNS) {
      const closer = fitting.filter((entry) => fits(entry, document))
      if (closer.length > 0) fitting = closer
    }
    const [only, ...others] = fitting
    const isRepeat = (other: Wanted) => other.title === only?.title && other.doi === only.doi
    if (only && others.every(isRepeat)) matched.set(document.id, only.entry)
  }
  return matched
}
