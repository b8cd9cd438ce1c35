import { notice } from '../../contract/notice'
import type { ChatModel } from '../models/ports'
import type { Asking } from './asking'
import { roomForText } from './budget'
import { isRefusal } from './draft'
import type { Given } from './evidence'
import { intoParts, roughDuration, tokensOf } from './parts'
import type { Plan } from './plan'
import { type Ask, answerPrompt, combinePrompt, NOTHING_FOUND, TASKS } from './prompts'
import { isTooLong, write } from './write'

/** Until a part has been timed: writing notes takes about half as long again as reading. */
const WRITING_ALLOWANCE = 1.5

type PartNotes = { notes: string[]; linesRead: number }

const withoutRefusals = (text: string) =>
  text
    .split('\n')
    .filter((row) => !isRefusal(row.replace(/^[-*] /, '')))
    .join('\n')
    .trim()

/** Puts every line before the model, a part at a time. A part that turns out not to fit is halved, never cut. */
async function readParts(
  asking: Asking,
  { intent, given }: Plan,
  model: ChatModel,
  ask: Ask,
): Promise<PartNotes & { isFinal: boolean }> {
  const queue: Given[][] = intoParts(given, roomForText(model))
  const reading: PartNotes = { notes: [], linesRead: 0 }
  const started = Date.now()
  let [partsRead, tokensRead] = [0, 0]
  for (let part = queue.shift(); part && !asking.signal.aborted; part = queue.shift()) {
    const total = partsRead + queue.length + 1
    const secondsPerToken =
      partsRead > 0 ? (Date.now() - started) / 1000 / tokensRead : WRITING_ALLOWANCE / model.promptTokensPerSecond
    const time = roughDuration(secondsPerToken * tokensOf(given.slice(reading.linesRead)))
    asking.emit({
      type: 'progress',
      label:
        total > 1
          ? notice('step.readingPart', { part: partsRead + 1, total, time })
          : notice('step.readingWhole', { time }),
      done: partsRead,
      total,
    })
    const isAnswer = total === 1 || intent === 'list'
    const task = TASKS[isAnswer ? intent : 'notes'](model.capable)
    try {
      const note = await write(
        asking,
        model,
        answerPrompt(ask, part, task, reading.linesRead + 1),
        isAnswer ? 'streamed' : 'silent',
      )
      if (total > 1 && isAnswer) asking.emit({ type: 'text', text: '\n' })
      reading.notes.push(total === 1 ? note : withoutRefusals(note))
      // A stop before the first word may have come before the model had read the part.
      if (note || !asking.signal.aborted) reading.linesRead += part.length
      partsRead++
      tokensRead += tokensOf(part)
    } catch (error) {
      if (!isTooLong(error) || part.length === 1) throw error
      queue.unshift(part.slice(0, part.length >> 1), part.slice(part.length >> 1))
    }
  }
  return { ...reading, notes: reading.notes.filter(Boolean), isFinal: partsRead === 1 || intent === 'list' }
}

/** Notes too many for one prompt are combined in groups, and then again. */
async function combine(asking: Asking, model: ChatModel, ask: Ask, notes: readonly string[]): Promise<string> {
  const groups = intoParts(
    notes.map((text) => ({ text })),
    roomForText(model),
  ).map((group) => group.map(({ text }) => text))
  if (groups.length === 1) return write(asking, model, combinePrompt(ask, notes), 'streamed')
  // Groups of one note would never get fewer.
  if (groups.length === notes.length || asking.signal.aborted) return notes.join('\n\n')
  const combined: string[] = []
  for (const group of groups) combined.push(await write(asking, model, combinePrompt(ask, group), 'silent'))
  return combine(asking, model, ask, combined)
}

/** Answers from the full text. The plan that comes back holds only the lines that were read. */
export async function readWhole(
  asking: Asking,
  plan: Plan,
  model: ChatModel,
  ask: Ask,
): Promise<{ plan: Plan; written: string }> {
  const { notes, linesRead, isFinal } = await readParts(asking, plan, model, ask)
  const unread = plan.given.slice(linesRead)
  if (unread.length > 0)
    asking.leftOut.push(notice('answer.linesUnread', { count: unread.length, total: plan.given.length }))
  const read = { ...plan, given: plan.given.slice(0, linesRead), unfinished: new Set(unread.map(({ docId }) => docId)) }
  if (notes.length === 0) return { plan: read, written: asking.signal.aborted ? '' : NOTHING_FOUND }
  if (isFinal || asking.signal.aborted)
    return { plan: read, written: notes.join(plan.intent === 'list' ? '\n' : '\n\n') }
  asking.emit({ type: 'step', step: 'answer', label: notice('step.combining', { count: notes.length }) })
  return { plan: read, written: await combine(asking, model, ask, notes) }
}
