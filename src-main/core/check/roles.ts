import { fold } from '../text/language/fold'
import { keywordsOf } from '../text/language/terms'

// Who does what to whom. An entailment model often misses that two parties have changed places, so their order is
// compared. A party is whatever the documents give duties or rights to.

const ACTS =
  /(?:\b(?:[Tt]he|[Aa]n?) (\p{Ll}+)|((?:\p{Lu}[\p{L}&-]* )*\p{Lu}[\p{L}&-]*)) (?:shall|must|may|agrees)\b(?! (?:not |only )?be\b)/gu
const ACTS_IN_CHINESE = /(?:^|[，。；：、\s）)])(\p{sc=Han}{2,4}?)(?:应当?|必须|须|有权|不得|可以?|负责|同意)/gu
const NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}&-]*(?: \p{Lu}[\p{L}&-]*)*/gu
const OPENING = /^(?:the|this|that|such|an?|each|either|neither|any|both|no|it|they|he|she|we|you)\b ?/
/** Its subject is every party, or the one that is acted on. */
const NO_ORDER = /\b(?:each|either|neither|both|any|other) (?:\w+ )?part|[双各]方|一方/
/** After one of these, a party acts although it comes last. */
const ACTS_FROM_BEHIND = /(?:\b(?:by|from) (?:the )?|[由被])$/
const BEFORE_SUBJECT = /(?:^|, ?)(?:the |an? |\p{sc=Han}{0,2})$/u
const LISTED = /^(?:,|,? (?:and|or|nor|&)(?: the)?|[与和及、或]) ?$/

const bare = (name: string) => fold(name).replace(OPENING, '')

/** The parties that a text gives a duty or a right, folded. */
export const actorsIn = (text: string): string[] =>
  [...text.matchAll(ACTS), ...text.matchAll(ACTS_IN_CHINESE)]
    .map(([, common, name]) => bare(common ?? name ?? ''))
    .filter(Boolean)

type Mention = { name: string; at: number }

function mentionsOf(folded: string, names: readonly string[]): Mention[] {
  const found = names.flatMap((name) => {
    const places: Mention[] = []
    for (let at = folded.indexOf(name); at >= 0; at = folded.indexOf(name, at + 1)) {
      const isOwnWord = !/[a-z]/.test(folded.charAt(at - 1)) && !/^[a-z']/.test(folded.slice(at + name.length))
      if (isOwnWord) places.push({ name, at })
    }
    return places
  })
  const isInside = (a: Mention, b: Mention) =>
    b.name.length > a.name.length && b.at <= a.at && b.at + b.name.length > a.at
  return found.filter((mention) => !found.some((other) => isInside(mention, other))).sort((a, b) => a.at - b.at)
}

const areOne = (a: string, b: string) => a.includes(b) || b.includes(a)

/** The party that the claim puts in another's place, and that other. `actors` are those of the source's document. */
export function misplacedParty(claim: string, source: string, actors: ReadonlySet<string>): [string, string] | null {
  const own = fold(claim)
  const theirs = fold(source)
  if (NO_ORDER.test(theirs)) return null
  const names = [
    ...new Set([...actors, ...[claim, source].flatMap((text) => text.match(NAME) ?? []).map(bare)]),
  ].filter(Boolean)
  const claimed = mentionsOf(own, names)
  const stated = mentionsOf(theirs, names)
  const isTurned = (text: string, mentions: readonly Mention[]) =>
    mentions.some(({ at }) => ACTS_FROM_BEHIND.test(text.slice(0, at)))
  if (isTurned(own, claimed) !== isTurned(theirs, stated)) return null
  const [subject] = claimed
  if (!subject || !BEFORE_SUBJECT.test(own.slice(0, subject.at))) return null

  const stems = new Map(keywordsOf(source).map(({ text, words }) => [words.join(' '), text]))
  const verb = keywordsOf(own.slice(subject.at + subject.name.length)).find(
    ({ text, words }) =>
      stems.has(words.join(' ')) &&
      !names.some((name) => name.includes(text)) &&
      !/^(?:may|must|only|应\S?)$/.test(text),
  )
  const verbAt = verb ? theirs.indexOf(stems.get(verb.words.join(' ')) ?? '') : -1
  // Chinese puts both parties before the verb (甲方向乙方支付), so there the first of its clause is the one who acts.
  const clauseAt = /\p{sc=Han}/u.test(theirs) ? theirs.slice(0, verbAt).search(/[^,;。]*$/) : 0
  const before = stated.filter(({ at }) => at < verbAt)
  const doers = /\p{sc=Han}/u.test(theirs) ? [before.find(({ at }) => at >= clauseAt) ?? before[0]] : before
  const doer = doers.at(-1)
  if (!doer || doers.some((each) => each && areOne(each.name, subject.name))) return null
  const other = stated.find(({ name }) => name === subject.name)
  const [first, second] = other && other.at < doer.at ? [other, doer] : [doer, other]
  if (second && LISTED.test(theirs.slice(first.at + first.name.length, second.at))) return null
  const isSwapped = other && claimed.some(({ name }) => name === doer.name)
  return isSwapped || (actors.has(subject.name) && actors.has(doer.name)) ? [subject.name, doer.name] : null
}
