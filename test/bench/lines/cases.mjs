// The labelled questions that line scores are fitted on and reported on. Each is asked of one document.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CONTRACTS } from '../../support/contracts.ts'

const EVERYDAY = JSON.parse(readFileSync(new URL('everyday-wordings.json', import.meta.url), 'utf8'))
const ARTICLE_QUESTIONS = { within: 200, across: 100 }

const hashOf = (text) => createHash('sha256').update(text).digest()
/** By its document, so that no document is in both parts. */
const isForFitting = (name) => hashOf(name)[0] % 2 === 0
const questionsOf = (data, set) =>
  readFileSync(join(data, set, 'questions.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
const fileOf = (data, set, name) => ({
  name: `${set}-${name}`,
  text: readFileSync(join(data, set, 'docs', name), 'utf8'),
})

/** `evidence` is empty where the document has no answer. */
const caseOf = (data, set, { doc, question, evidence }) => ({
  set,
  file: fileOf(data, set, doc),
  question,
  evidence,
  isForFitting: isForFitting(doc),
})

const labelled = (data, set) =>
  questionsOf(data, set).filter(({ evidence, unanswerable }) => evidence.length > 0 || unanswerable)

/** The first three wordings of a clause are for fitting, and the last three for reporting. */
function contracts(data) {
  return labelled(data, 'cuad').flatMap((asked) => {
    const own = caseOf(data, 'cuad', asked)
    const wordings = EVERYDAY[asked.category].slice(own.isForFitting ? 0 : 3)
    const first = hashOf(asked.id)[0]
    return [own, ...[first, first + 1].map((i) => ({ ...own, set: 'cuad-everyday', question: wordings[i % 3] }))]
  })
}

const NOTICE_QUESTIONS = [
  'How many days of notice does it take to end the contract?',
  'What is the period of notice for cancelling?',
  'How much warning must be given before termination?',
  'How long is the termination notice?',
]

/** Our own, which are much shorter than the published ones. */
const shortContracts = () =>
  CONTRACTS.flatMap(({ name, text, clause }, i) =>
    NOTICE_QUESTIONS.map((question) => ({
      set: 'short-contracts',
      file: { name, text },
      question,
      evidence: clause ? [clause] : [],
      isForFitting: i < CONTRACTS.length / 2,
    })),
  )

/** Every other question is also asked of a report that it is not about. */
function tables(data) {
  const all = labelled(data, 'tatqa')
  return all.flatMap((asked, i) => {
    const holding = asked.evidence
      .flatMap((text) => text.split(/(?<=\.) (?=[A-Z])/))
      .filter((text) => text.includes(asked.answers[0]))
    const own = caseOf(data, 'tatqa', { ...asked, evidence: holding.length > 0 ? holding : asked.evidence })
    const other = [...all.slice(i), ...all].find(
      ({ doc }) => doc !== asked.doc && isForFitting(doc) === own.isForFitting,
    )
    return i % 2 ? [own] : [own, caseOf(data, 'tatqa', { ...asked, doc: other.doc, evidence: [] })]
  })
}

/** Each question is asked of its article, and again without the paragraph that answers it. */
function articles(data, set, askedIn = set) {
  const wording = new Map(questionsOf(data, askedIn).map(({ id, question }) => [id, question]))
  // The scorer samples from the other end of this order.
  const all = questionsOf(data, set).sort((a, b) => Buffer.compare(hashOf(b.id), hashOf(a.id)))
  return all.slice(0, ARTICLE_QUESTIONS[askedIn === set ? 'within' : 'across']).flatMap((asked) => {
    const own = caseOf(data, set, { ...asked, question: wording.get(asked.id) })
    const text = own.file.text
      .split('\n')
      .toSpliced(asked.line - 1, 1)
      .join('\n')
    if (asked.answers.some((answer) => text.includes(answer))) return [own]
    return [own, { ...own, file: { name: `${asked.line}-${own.file.name}`, text }, evidence: [] }]
  })
}

const judgments = (data) => labelled(data, 'cjrc').map((asked) => caseOf(data, 'cjrc', asked))

/** The cases for each way in which lines are read. See `Reading` in the source. */
export const CASES = {
  english: (data) => [...contracts(data), ...shortContracts(), ...tables(data), ...articles(data, 'xquad-en')],
  words: (data) => [...CASES.english(data), ...CASES.within(data)],
  within: (data) => [...judgments(data), ...articles(data, 'xquad-zh')],
  across: (data) => articles(data, 'xquad-en', 'xquad-zh'),
  vectors: (data) => CASES.across(data),
}
