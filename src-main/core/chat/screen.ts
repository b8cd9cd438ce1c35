import type { EvidenceLine } from '../evidence/lines'
import type { ChatModel } from '../models/ports'
import { isLarge } from './budget'
import type { Move } from './moves'
import type { Plan } from './plan'
import { type SideQuestion, sideQuestion } from './prompts'
import { joinTrails, type Trail } from './trail'

// Asked for an answer, a model of a few billion parameters copies out some line whatever it is about. Asked first
// whether the lines cover the topic, it is mostly right.

/** Of the search's confidence: above `certain` the model is not asked, and below `weak` it has to agree twice. */
const CONFIDENCE = { certain: 2.5, weak: -0.5, worthRewording: 1 }
const MOST_TOKENS = { isCovered: 2, isSpecified: 2, otherWords: 14 }
const SAYS_NO = /^\W*(?:no\b|not\b|否|不|没有|未)/i

/** `missing` if the model finds the lines to be about something else. Null if it is to go on and answer. */
export async function screen(
  plan: Plan,
  model: ChatModel,
  sources: readonly EvidenceLine[],
  firstLabel = 1,
): Promise<{ move: Move | null; trail: Trail }> {
  const { asking, confidence, reading, readInFull, searches = [] } = plan
  const trails: Partial<Trail>[] = []
  async function ask(name: SideQuestion): Promise<string> {
    const messages = sideQuestion(plan, model, name, sources, firstLabel)
    const { text, usage } = await model.write(messages, { maxTokens: MOST_TOKENS[name], signal: asking.signal })
    trails.push({ usage })
    return text
  }
  const isSearched = reading === 'passages'
  if (!model.capable || isLarge(model) || (isSearched && confidence >= CONFIDENCE.certain))
    return { move: null, trail: joinTrails() }
  // A weak match may still be the answer in a text that was read whole, or was found in the model's own words.
  const needsMore = isSearched && readInFull.length === 0 && (confidence < CONFIDENCE.weak || searches.length > 0)
  const isMissing = SAYS_NO.test(await ask('isCovered')) || (needsMore && SAYS_NO.test(await ask('isSpecified')))
  const mayReword =
    isMissing &&
    isSearched &&
    readInFull.length === 0 &&
    searches.length === 0 &&
    confidence < CONFIDENCE.worthRewording
  const words = mayReword && plan.task === 'lookup' ? (await ask('otherWords')).replace(/["“”*]|\.\s*$/g, '') : ''
  return { move: isMissing ? { kind: 'missing', words } : null, trail: joinTrails(...trails) }
}
