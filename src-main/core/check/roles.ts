import { fold } from '../text/language/fold'
import { keywordsOf } from '../text/language/terms'
import { namesOf, partiesOf } from './names'

// Who does what to whom. Word overlap cannot see that two parties have changed places, so their order is compared.

type Mention = { stem: string; isName: boolean; isParty: boolean }

const LISTED = /^(?:,|,? (?:and|or|&)(?: the)?|[与和及、]) ?$/
const CHINESE_PASSIVE = /[由被]/

/** After "by" or "from", a name acts although it comes last. */
const actsFromBehind = (text: string, names: ReadonlySet<string>) =>
  [...fold(text).matchAll(/\b(?:by|from) (?:the )?(\p{L}+)/gu)].some(([, word = '']) => names.has(word))

function mentionsOf(text: string, names: ReadonlySet<string>): Mention[] {
  const folded = fold(text)
  const parties = new Set(partiesOf(folded))
  const pieces = parties.size > 0 ? folded.split(new RegExp(`(${[...parties].join('|')})`)) : [folded]
  return pieces.flatMap((piece): Mention[] =>
    parties.has(piece)
      ? [{ stem: piece, isName: true, isParty: true }]
      : keywordsOf(piece).map((word) => ({ stem: word.words.join(' '), isName: names.has(word.text), isParty: false })),
  )
}

function areListedTogether(text: string, a: string, b: string): boolean {
  const folded = fold(text)
  const between = (first: string, second: string) =>
    folded.slice(folded.indexOf(first) + first.length, folded.indexOf(second, folded.indexOf(first)))
  return LISTED.test(between(a, b)) || LISTED.test(between(b, a))
}

/** The names before and after the first use of a word: the nearest on each side. */
function around(mentions: readonly Mention[], stem: string) {
  const at = mentions.findIndex((mention) => mention.stem === stem)
  const before = mentions.slice(0, Math.max(0, at)).filter((mention) => mention.isName)
  return { found: at >= 0, before, after: mentions.slice(at + 1).filter((mention) => mention.isName) }
}

/** A name that the claim puts in another's place, or null. */
export function misplacedName(claim: string, source: string): string | null {
  // A first word is a name too if the other text capitalises it further in.
  const names = new Set([claim, source].flatMap((text) => namesOf(text, 'english')).map(fold))
  if (actsFromBehind(claim, names) !== actsFromBehind(source, names)) return null
  const [claimed, stated] = [mentionsOf(claim, names), mentionsOf(source, names)]
  const has = (mentions: readonly Mention[], { stem }: Mention) => mentions.some((mention) => mention.stem === stem)
  const verb = claimed.find((word, i) => !word.isName && claimed.slice(0, i).some((m) => m.isName) && has(stated, word))
  if (!verb) return null
  const [own, theirs] = [around(claimed, verb.stem), around(stated, verb.stem)]
  const [subject, theirSubject] = [own.before[0], theirs.before.at(-1)]
  if (!subject || !theirSubject || own.before.some((name) => has(theirs.before, name))) return null
  if (areListedTogether(source, subject.stem, theirSubject.stem)) return null
  const isSwapped = has(theirs.after, subject) && has(own.after, theirSubject)
  return isSwapped || (subject.isParty && theirSubject.isParty) ? subject.stem : null
}

/** Chinese puts both parties before the verb (甲方向乙方支付), so there the first one named is the one who acts. */
export function misplacedChineseParty(claim: string, source: string): string | null {
  const [own, theirs] = [claim, source].map((text) =>
    partiesOf(fold(text)).filter((party) => /\p{sc=Han}/u.test(party)),
  )
  const [actor, theirActor] = [own?.[0], theirs?.[0]]
  if (!actor || !theirActor || CHINESE_PASSIVE.test(claim) !== CHINESE_PASSIVE.test(source)) return null
  const actors = fold(source)
    .split(/[，,；;]/)
    .map((clause) => partiesOf(clause)[0])
  return actors.includes(actor) || areListedTogether(source, actor, theirActor) ? null : actor
}

/** Not "while quietly selling", which keeps the subject. */
const CONTRAST = /[,;] (?:while|whilst|whereas) (?!also |still |\w+(?:ly|ing) )/i
const LEAST_RUN = 3

/** The source says "X does this, while Y does that", and the claim says that Y does this. */
export function takesOtherClause(claim: string, source: string): boolean {
  const stemsOf = (text: string) => keywordsOf(text).map(({ words }) => words.join(' '))
  const [subject, ...said] = stemsOf(claim)
  if (said.length < LEAST_RUN) return false
  const clauses = source.split(CONTRAST).map(stemsOf)
  const startIn = (clause: string[]) => clause.findIndex((_, at) => said.every((stem, i) => clause[at + i] === stem))
  const saying = clauses.filter((clause) => startIn(clause) >= 0)
  const hasOtherSubject = (clause: string[]) => ![undefined, subject].includes(clause[startIn(clause) - 1])
  return (
    saying.length > 0 &&
    saying.every(hasOtherSubject) &&
    clauses.some((clause) => clause[0] === subject && !saying.includes(clause))
  )
}
