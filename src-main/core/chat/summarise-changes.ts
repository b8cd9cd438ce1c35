import type { Checked } from '../../contract/answer'
import type { Change } from '../../contract/comparison'
import { PinciteError } from '../../contract/errors'
import { notice } from '../../contract/notice'
import type { Locale } from '../../contract/translate'
import { formatNotice } from '../../contract/words'
import { Checker } from '../check/checker'
import { compareVersions } from '../compare/compare'
import { cite } from '../evidence/cite'
import { loadLines } from '../evidence/lines'
import type { ChatModel } from '../models/ports'
import type { AskNeeds } from './asking'
import { joinBodies, sentenceBody } from './body'

const MOST = { changes: 8, chars: 600, tokens: 70 }
const LANGUAGES = { en: 'English', zh: 'Chinese' }
const SENTENCE = {
  type: 'object',
  properties: { says: { type: 'string' } },
  required: ['says'],
  additionalProperties: false,
}

/** One short prompt for each change, so that a small model cannot mix two up. */
async function sentenceOn(
  { before, after, words }: Change,
  model: ChatModel,
  language: Locale,
  signal: AbortSignal,
): Promise<string> {
  const text = (after ?? before)?.quote.slice(0, MOST.chars)
  const changed = words
    .map((each) => each.after)
    .filter(Boolean)
    .join('; ')
    .slice(0, MOST.chars)
  const content = [
    `Clause: ${text}`,
    `Say what this clause provides in one short, plain sentence in ${LANGUAGES[language]}. Keep its figures and names.`,
    changed && `Keep these words: ${changed}`,
    'Reply as {"says": "…"}.',
  ]
    .filter(Boolean)
    .join('\n')
  const written = await model.write([{ role: 'user', content }], { maxTokens: MOST.tokens, signal, schema: SENTENCE })
  signal.throwIfAborted()
  return (/"says"\s*:\s*"((?:[^"\\]|\\.)*)/.exec(written.text)?.[1] ?? written.text).replace(/\\(.)/g, '$1').trim()
}

/**
 * The first changes in plain words. The model says only what one side provides, which that side's lines can bear out.
 * That it is new, changed or gone is said by code.
 */
export async function summariseChanges(
  needs: AskNeeds,
  ids: [before: string, after: string],
  language: Locale,
  signal: AbortSignal,
): Promise<Checked> {
  const { db, writers } = needs
  const choice = await writers.chosen()
  if (!choice.model) throw choice.failure ?? new PinciteError('model_missing', choice.advice)
  const { related, changes, notices } = compareVersions(db, ...ids)
  const reworded = related ? changes.filter(({ kind }) => kind !== 'moved') : []
  const bodies = []
  for (const change of reworded.slice(0, MOST.changes)) {
    const side = change.after ?? change.before
    const said = await sentenceOn(change, choice.model, language, signal)
    if (!side || !said) continue
    const lines = loadLines(db, side.docId, ...side.lines)
    const verdict = await new Checker(needs, { docIds: [side.docId], signal, promptLines: lines }).check(said, lines)
    const text = formatNotice(language, notice('compare.inBrief', { kind: change.kind, text: said }))
    bodies.push(sentenceBody({ ...verdict, text, lines }, 'item'))
  }
  const { blocks, judged } = joinBodies(bodies)
  const { sentTo } = choice.model
  const more =
    reworded.length > MOST.changes ? [notice('compare.notSummed', { count: reworded.length - MOST.changes })] : []
  return {
    blocks,
    ...cite(db, judged),
    notices: [...notices, ...more, ...(sentTo ? [notice('answer.sentTo', { address: sentTo })] : [])],
  }
}
