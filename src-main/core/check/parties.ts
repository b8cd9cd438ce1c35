import { literally } from '../../contract/patterns'
import { presence, termSetOf } from '../text/language/match'
import { keywordsOf } from '../text/language/terms'
import type { CandidateLine } from './candidates'
import type { Claim } from './claim'
import type { Library } from './library'

const NAME = /\p{Lu}[\p{L}\d&'’-]*(?: \p{Lu}[\p{L}\d&'’-]*)*/gu
/** What ends the words about one party in a line that introduces several. */
const BEFORE_PARTY = /["”]\)[,;]?|\bbetween\b|\bBETWEEN\b/

/** The name that the line `Acme Ltd, a company of Leeds (the "Supplier")` gives the term. */
function nameBehind(term: string, definition: string): string | null {
  const at = definition.search(new RegExp(`\\([^()]{0,40}["“]${literally(term)}["”]`))
  const about = at < 0 ? '' : (definition.slice(0, at).split(BEFORE_PARTY).at(-1) ?? '')
  return about.match(NAME)?.find((name) => !/^(?:The|This|And|AND)\b/.test(name)) ?? null
}

/** A report calls its maker "we" or "the Company", and names it in its title. */
function withMakerNamed(text: string, line: CandidateLine, claim: Claim): string {
  const title = termSetOf(`${line.title} ${line.name}`)
  const [name, ...others] = claim.names.filter((each) => keywordsOf(each).some((word) => presence(word, title) === 1))
  if (!name || others.length > 0 || text.includes(name)) return text
  return text.replace(/\b(?:[Tt]he Company|[Ww]e)\b/g, () => name).replace(/\b[Oo]ur\b/g, () => `${name}'s`)
}

/** Where the claim says "Acme" and the line "the Supplier", or the other way round, the line gets the claim's word. */
export function withPartiesNamed(line: CandidateLine, claim: Claim, library: Library): string {
  const definitions = [line, { ...line, text: claim.text }].flatMap(library.definitionsIn)
  const isDefined = definitions.some(
    ({ term, line: n }) => term === 'Company' && nameBehind(term, library.linesAt(line.docId, [n])[0]?.text ?? ''),
  )
  return definitions.reduce(
    (text, { term, expansion, line: n }) => {
      const name = expansion ?? nameBehind(term, library.linesAt(line.docId, [n])[0]?.text ?? '')
      if (!name || n === line.n) return text
      // People drop words from the end of a name.
      const forms = name.split(' ').map((_, i, words) => words.slice(0, words.length - i).join(' '))
      const formIn = (where: string) => forms.find((form) => form.length > 2 && where.includes(form))
      const claimed = formIn(claim.text)
      const stated = formIn(text)
      if (claimed && !stated && !claim.text.includes(term))
        return text.replace(new RegExp(`(?:\\b[Tt]he )?${literally(term)}`, 'g'), () => claimed)
      return stated && !claimed && claim.text.includes(term) && !text.includes(term)
        ? text.replaceAll(stated, () => term)
        : text
    },
    isDefined ? line.text : withMakerNamed(line.text, line, claim),
  )
}
