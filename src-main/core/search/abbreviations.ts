import { literally } from '../../contract/patterns'
import type { Db, DocIds } from '../store/connection'
import { abbreviationsNear } from '../store/definitions'

const MAX_EXPANSIONS = 3

const wordPattern = (phrase: string, flags = '') => new RegExp(`(?<![A-Za-z])${literally(phrase)}s?(?![A-Za-z])`, flags)

/** Adds the other form of each abbreviation that the documents define: "MOQ (Minimum Order Quantity)". */
export function withAbbreviations(db: Db, docIds: DocIds, text: string): string {
  let expanded = text
  const done = new Set<string>()
  for (const { term, expansion } of abbreviationsNear(db, docIds, text)) {
    const short = wordPattern(term)
    const long = wordPattern(expansion, 'i')
    const hasShort = short.test(expanded.replace(long, ''))
    const hasLong = long.test(expanded)
    if (hasShort === hasLong || done.has(term) || done.size === MAX_EXPANSIONS) continue
    expanded = expanded.replace(hasShort ? short : long, (found) => `${found} (${hasShort ? expansion : term})`)
    done.add(term)
  }
  return expanded
}
