import { notice } from '../../contract/notice'
import type { ChatModel } from '../models/ports'
import { isLarge, roomForText } from './budget'
import { isRefusal } from './draft'
import { intoParts, roughDuration, tokensOf } from './parts'
import type { Plan } from './plan'
import type { PromptLine } from './prompt-lines'
import { answerPrompt, combinePrompt, type WritingTask } from './prompts'
import { screen } from './screen'
import { joinTrails, noting, type Trail } from './trail'
import { isTooLong, write } from './write'
import type { Written } from './write-answer'

/** Until a part has been timed: writing notes takes about half as long again as reading. */
const WRITING_ALLOWANCE = 1.5
/** A model overlooks things in a longer part, whatever its window. */
const PART_TOKENS = { usual: 6000, searchedBySmallModel: 1500 }

type Notes = { notes: string[]; trail: Trail }

const withoutRefusals = (text: string) =>
  text
    .split('\n')
    .filter((row) => !isRefusal(row.replace(/^[-*] /, '')))
    .join('\n')
    .trim()

function taskOfPart({ task }: Plan, isOnlyPart: boolean): WritingTask {
  if (task === 'lookup' || task === 'each' || task === 'conversation') return 'answer'
  return isOnlyPart || task === 'list' ? task : 'notes'
}

/** Puts every line before the model, a part at a time. A part that turns out not to fit is halved, never cut. */
async function readParts(plan: Plan, model: ChatModel): Promise<Notes & { linesRead: number; partsRead: number }> {
  const { asking, promptLines } = plan
  const room = roomForText(model)
  const usual = tokensOf(promptLines) <= room ? room : PART_TOKENS.usual
  const isSearching = plan.task === 'lookup' && model.capable && !isLarge(model)
  const queue: PromptLine[][] = intoParts(
    promptLines,
    Math.min(room, isSearching ? PART_TOKENS.searchedBySmallModel : usual),
  )
  const [notes, trails]: [string[], Partial<Trail>[]] = [[], []]
  const started = Date.now()
  let partsRead = 0
  let tokensRead = 0
  let linesRead = 0
  for (let part = queue.shift(); part && !asking.signal.aborted; part = queue.shift()) {
    const total = partsRead + queue.length + 1
    const secondsPerToken =
      partsRead > 0 ? (Date.now() - started) / 1000 / tokensRead : WRITING_ALLOWANCE / model.promptTokensPerSecond
    const time = roughDuration(secondsPerToken * tokensOf(promptLines.slice(linesRead)))
    const label =
      total > 1
        ? notice('step.readingPart', { part: partsRead + 1, total, time })
        : notice('step.readingWhole', { time })
    asking.emit({ type: 'progress', label, done: partsRead, total })
    const task = taskOfPart(plan, total === 1)
    const isShown = total === 1 || task === 'list'
    try {
      const screened = task === 'answer' ? await screen(plan, model, part, linesRead + 1) : { move: null, trail: {} }
      const prompt = answerPrompt(plan, model, task, part, linesRead + 1)
      const { move, trail } = screened.move
        ? { move: screened.move, trail: {} }
        : await write(asking, model, prompt, isShown ? { follow() {} } : {})
      if (total > 1 && isShown) asking.emit({ type: 'text', text: '\n' })
      const note = move.kind === 'answer' ? move.draft : ''
      notes.push(total === 1 ? note : withoutRefusals(note))
      trails.push(screened.trail, trail)
      // A stop before the first word may have come before the model had read the part.
      if (note || !asking.signal.aborted) linesRead += part.length
      partsRead++
      tokensRead += tokensOf(part)
    } catch (error) {
      if (!isTooLong(error) || part.length === 1) throw error
      queue.unshift(part.slice(0, part.length >> 1), part.slice(part.length >> 1))
    }
  }
  return { notes: notes.filter(Boolean), trail: joinTrails(...trails), linesRead, partsRead }
}

/** Notes too many for one prompt are combined in groups, and then again. */
async function combine(plan: Plan, model: ChatModel, { notes, trail }: Notes): Promise<Notes> {
  const groups = intoParts(
    notes.map((text) => ({ text })),
    roomForText(model),
  )
  // Groups of one note would never get fewer.
  if ((groups.length > 1 && groups.length === notes.length) || plan.asking.signal.aborted) return { notes, trail }
  let combined: Notes = { notes: [], trail }
  for (const group of groups) {
    const own = group.map(({ text }) => text)
    const written = await write(
      plan.asking,
      model,
      combinePrompt(plan, model, own),
      groups.length === 1 ? { follow() {} } : {},
    )
    const note = (written.move.kind === 'answer' && written.move.draft) || own.join(' ')
    combined = noting({ ...combined, notes: [...combined.notes, note] }, written.trail)
  }
  return groups.length === 1 ? combined : combine(plan, model, combined)
}

/** Answers from the full text. The plan that comes back holds only the lines that were read. */
export async function readWhole(plan: Plan, model: ChatModel): Promise<Written> {
  const { asking, promptLines, task } = plan
  const { linesRead, partsRead, ...read } = await readParts(plan, model)
  const unread = promptLines.slice(linesRead)
  const leftOut =
    unread.length > 0 ? [notice('answer.linesUnread', { count: unread.length, total: promptLines.length })] : []
  const readInFull = plan.readInFull.filter((id) => !unread.some(({ docId }) => docId === id))
  const isFinal =
    partsRead === 1 || task === 'list' || read.notes.length === 0 || (task === 'lookup' && read.notes.length === 1)
  if (!isFinal && !asking.signal.aborted)
    asking.emit({ type: 'step', step: 'answer', label: notice('step.combining', { count: read.notes.length }) })
  const { notes, trail } = isFinal ? read : await combine(plan, model, read)
  return {
    plan: noting({ ...plan, promptLines: promptLines.slice(0, linesRead), readInFull }, trail, { leftOut }),
    move:
      notes.length > 0
        ? { kind: 'answer', draft: notes.join(task === 'list' ? '\n' : '\n\n') }
        : { kind: 'missing', words: '' },
  }
}
