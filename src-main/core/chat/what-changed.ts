import type { Answer } from '../../contract/answer'
import type { Change } from '../../contract/comparison'
import type { Span } from '../../contract/document'
import { type Notice, notice } from '../../contract/notice'
import { compareVersions } from '../compare/compare'
import { listDocuments } from '../store/catalogue'
import { heldVersions } from '../store/successions'
import { keywordsOf } from '../text/language/terms'
import { joinBodies, plainly, sentenceBody } from './body'
import { inWords, reply } from './reply'
import { joinTrails } from './trail'
import type { Request } from './understand'

const MOST = { changes: 30, chars: 240 }
const ASKS_WHAT_CHANGED =
  /\bwhat(?:'s| is| has| was| have)?(?: been)? (?:changed|new|different)\b|\b(?:the|any|all) (?:changes|differences)\b|\bredline\b|\bcompare\b|[有改]了?(?:什么|哪些)(?:变化|改动|不同|修改|区别)?|比较|对比/i
const OF_VERSIONS =
  /\b(?:between|from|two|versions?|drafts?|old|new|last|latest|previous|earlier|since|documents?|files?|contracts?|agreements?|show|list|please|v?\d+)\b|[这那]?两[份个]|上一?个?版本?|版本|合同|文[件档]|之间/gi

type Version = { id: string; name: string }

/** Two documents in the order in which they were added, or one and the version that it took the place of. */
function versionsIn({ asking, documents }: Request): [before: Version, after: Version] | null {
  const { db } = asking.needs
  const ids = documents.map(({ id }) => id)
  const [first, second] = ids.length > 2 ? [] : listDocuments(db, ids).toSorted((a, b) => a.addedAt - b.addedAt)
  if (!first || second) return first && second ? [first, second] : null
  const [earlier] = heldVersions(db).get(first.id) ?? []
  return earlier ? [{ id: earlier.docId, name: inWords(asking, notice('compare.earlierVersion')) }, first] : null
}

/** It asks what changed between two versions, and names no one topic. */
export function asksWhatChanged({ asking, documents }: Request): boolean {
  const names = new Set(documents.flatMap(({ name, title }) => keywordsOf(`${name} ${title}`).map(({ text }) => text)))
  const rest = asking.question.replace(ASKS_WHAT_CHANGED, ' ').replace(OF_VERSIONS, ' ')
  return (
    documents.length <= 2 &&
    ASKS_WHAT_CHANGED.test(asking.question) &&
    keywordsOf(rest).every(({ text }) => names.has(text))
  )
}

const shortened = (text: string) =>
  (text.length > MOST.chars ? `${text.slice(0, MOST.chars)}…` : text).replace(/\s+/g, ' ')

function phrasesOf({ kind, before, after, words }: Change): Notice[] {
  const text = shortened((after ?? before)?.quote ?? '')
  if (kind !== 'changed') return [notice(`compare.${kind}`, { text })]
  return words.map((each) => {
    if (each.before && each.after)
      return notice('compare.replaced', { before: shortened(each.before), after: shortened(each.after) })
    return notice(each.after ? 'compare.added' : 'compare.removed', { text: shortened(each.after || each.before) })
  })
}

const linesOf = (span: Span | null) =>
  span
    ? Array.from({ length: span.lines[1] - span.lines[0] + 1 }, (_, i) => ({ docId: span.docId, n: span.lines[0] + i }))
    : []

/** The changes from one version to the other, each citing both. Null if they are no versions. */
export function whatChanged(request: Request): Answer | null {
  const { asking, trail } = request
  const { db } = asking.needs
  const [before, after] = versionsIn(request) ?? []
  if (!before || !after) return null
  const { related, changes, notices } = compareVersions(db, before.id, after.id)
  if (!related && /compare|比较|对比/i.test(asking.question)) return null
  const listed = (related ? changes : []).slice(0, MOST.changes).map((change) => {
    const place = (change.after ?? change.before)?.section
    const text = [place && `${place}:`, ...phrasesOf(change).map((phrase) => inWords(asking, phrase))]
      .filter(Boolean)
      .join(' ')
    return sentenceBody(
      { text, support: 'supported', reason: 'computed', lines: [...linesOf(change.before), ...linesOf(change.after)] },
      'item',
    )
  })
  const lead = related
    ? notice('compare.summary', { before: before.name, after: after.name, count: changes.length })
    : notice('compare.unrelated')
  const more = changes.length > MOST.changes ? [notice('compare.more', { count: changes.length - MOST.changes })] : []
  const said = joinTrails({
    usage: trail.usage,
    notices: [...trail.leftOut, ...more, ...notices.filter(({ code }) => code !== lead.code)],
  })
  return reply({ asking, trail: said }, joinBodies([plainly(inWords(asking, lead)), ...listed]))
}
