import { notice } from '../../contract/notice'
import { fold, squeeze } from '../text/language/fold'
import { type CandidateLine, CLAUSE_NUMBER } from './candidates'
import type { Claim } from './claim'
import type { Evidence } from './evidence'
import type { Library } from './library'
import { withPartiesNamed } from './parties'
import { actorsIn, misplacedParty } from './roles'
import { listed, type Verdict } from './verdict'

// Checks of wording that need no model.

const actors = new WeakMap<CandidateLine, string[]>()

const asWritten = (text: string) =>
  fold(text)
    .replace(CLAUSE_NUMBER, '')
    .replace(/^[\d.]+ |[\s"“”]|[.。;]$/g, '')

/** A sentence that is a whole line. An item is not whole without its lead-in, which may forbid it. */
export function quoted(text: string, { chosen: [line] }: Evidence): Verdict | null {
  const isWhole = line && (line.needs.length === 0 || line.cells) && asWritten(line.text) === asWritten(text)
  return isWhole ? { support: 'supported', reason: 'quoted', lines: [line] } : null
}

export function misquoted(claim: Claim, { chosen, candidates }: Evidence): Verdict | null {
  if (claim.quotations.length === 0 || chosen.some(({ language }) => language !== claim.language)) return null
  const source = squeeze([...candidates.map(({ text }) => text), chosen[0]?.title].join(' '))
  const wrong = claim.quotations.filter(
    (words) => !words.split(/\.{3}|…/).every((part) => source.includes(squeeze(part))),
  )
  const note = notice('verdict.notCited', { words: listed(wrong) })
  return wrong.length > 0 ? { support: 'partial', reason: 'misquoted', lines: chosen, note } : null
}

export function otherParty(claim: Claim, { chosen, candidates, isClose }: Evidence, library: Library): Verdict | null {
  const [main] = chosen
  if (!main || main.cells || main.language !== claim.language) return null
  const known = candidates
    .filter(({ docId }) => docId === main.docId)
    .flatMap((line) => actors.get(line) ?? actors.set(line, actorsIn(line.text)).get(line) ?? [])
  const leadIns = library.linesAt(main.docId, main.needs).map(({ text }) => text)
  const source = withPartiesNamed({ ...main, text: [...leadIns, main.text].join(' ') }, claim, library)
  const parties = misplacedParty(
    claim.text,
    source,
    new Set([...known, ...actorsIn(claim.text).filter((name) => squeeze(source).includes(squeeze(name)))]),
  )
  if (!parties) return null
  const differing = { said: [parties[0]], source: [parties[1]] }
  const support = isClose && chosen.length === 1 ? 'unsupported' : 'partial'
  return { support, reason: 'other_party', lines: [main], note: notice('verdict.otherParty'), differing }
}
