import type { Block, Line } from '../../contract/document'
import type { EvidenceLine } from '../evidence/lines'
import { readMarkdown } from '../formats/markdown'
import { type Content, rowText } from '../text/document/document'

// A model's raw text becomes sentences, each with the lines that the model named for it.

const LABELS = String.raw`L?\d{1,6}(?: ?(?:[,，、;–&-]|,? ?and|to|和) ?(?:L|line )?\d{1,6}){0,40}`
const HINT = new RegExp(
  [
    String.raw` ?[\[【](?:lines? )?${LABELS}[\]】]`,
    String.raw` ?[(（](?:see |source: ?)?(?:lines? |(?=L\d))${LABELS}[)）]`,
    String.raw`(?<![\w-])L\d{1,6}[:：] ?`,
    String.raw`,? ?\b(?:according to|as \w+ in|see) (?:line )?(?=L\d)${LABELS}\b,?`,
  ].join('|'),
  'gi',
)
const MAX_RANGE = 20
/** While the text is split into sentences, each hint stands in it as one private-use character. */
const FIRST_STAND_IN = 0xe000
const STAND_IN = /[\ue000-\uf8ff]/g
const SOURCES = String.raw`(?:the |these |this )?(?:\w+ )?(?:text|sources?|documents?|context|passages?|lines|excerpts?)(?: provided| given)?`
/** It has to be all of the sentence, and about the sources. */
const REFUSAL = new RegExp(
  [
    String.raw`^\W*(?:(?:(?:the )?(?:answer|information)|this|it) (?:is|was) )?not (?:\w+ )?(?:found|mentioned|specified|provided|stated|given|available)(?: in ${SOURCES})?\W*$`,
    String.raw`^${SOURCES} (?:do(?:es)?(?: not|n't)|did not) (?:\w+ )?(?:say|mention|provide|contain|specify|include|state|give|answer)`,
    String.raw`^(?:there is )?no (?:\w+ )?(?:information|mention)\b.{0,80}\bin ${SOURCES}\W*$`,
    "^(?:sorry, )?I (?:cannot|can't|could not|couldn't|am unable to) (?:find|answer|determine)",
    String.raw`\bnot (?:\w+ )?(?:mentioned|specified|provided|stated|given|found) in ${SOURCES}\W*$`,
    '^(?:提供的)?(?:文[档件本中]|资料|来源).{0,6}(?:没有|未)(?:提[及到供]|说明|包含)|^(?:抱歉，)?我?无法(?:回答|找到|确定)',
  ].join('|'),
  'i',
)

type DraftSentence = Pick<Line, 'text' | 'marks' | 'cells'> & { hints: EvidenceLine[] }
export type Draft = { blocks: Block[]; sentences: DraftSentence[] }

export const isRefusal = (text: string) => REFUSAL.test(text.trim())

function labelsIn(hint: string): number[] {
  return [...hint.matchAll(/(\d+)(?: ?(?:[–-]|to) ?L?(\d+))?/gi)].flatMap(([, from, to]) => {
    const count = Math.min(MAX_RANGE, Math.max(1, Number(to ?? from) - Number(from) + 1))
    return Array.from({ length: count }, (_, i) => Number(from) + i)
  })
}

/** A `[12]` or a `(line 4)` that a source also has is that source's own reference, and stays text. */
const isOwnReference = (hint: string, sources: readonly EvidenceLine[]) =>
  sources.some((source) => source.text.includes(hint.trim()))

/** A small model may copy out its sources before it answers. If that is all that it wrote, only the tags go. */
function withoutEcho(written: string): string {
  const rest = written.replace(/<sources>[\s\S]*?<\/sources>/g, '')
  return (rest.trim() ? rest : written).replace(/<\/?sources>/g, '')
}

/** A model that loops says the same again and again. */
function withoutRepeats(written: string): string {
  const said = new Set<string>()
  return written.replace(/(?:[^.!?。！？\n]|\.(?=\d)){25,}(?:[.!?。！？](?: ?\[[L\d, ]+\])?|\n|$)/g, (sentence) => {
    const words = sentence.replace(HINT, '').replace(/^[\s*-]+|[\s.。]+$/g, '')
    const isRepeat = !words.includes('|') && /^\P{Ll}/u.test(words) && said.has(words)
    said.add(words)
    return isRepeat ? '' : sentence
  })
}

/** `sources` are the lines in the order in which the model saw them, so label 1 is the first. */
export function parseDraft(written: string, sources: readonly EvidenceLine[]): Draft {
  const hints: EvidenceLine[][] = []
  const marked = withoutRepeats(withoutEcho(written))
    .replace(/<think>[\s\S]*?(?:<\/think>|$)/g, '')
    .replace(STAND_IN, '')
    .replace(HINT, (hint) => {
      if (isOwnReference(hint, sources)) return hint
      hints.push(labelsIn(hint).flatMap((label) => sources[label - 1] ?? []))
      return hints.length <= 0x1900 ? String.fromCharCode(FIRST_STAND_IN + hints.length - 1) : ''
    })
    .replace(/([\ue000-\uf8ff]),(?=[\ue000-\uf8ff])/g, '$1')
    // A hint after the full stop, or after a table's last bar, belongs to what came before it.
    .replace(/([.!?。！？]["”]?|\|)([\ue000-\uf8ff]+)(?=\s|$|\p{sc=Han})/gu, '$2$1')
  const content: Content = readMarkdown(marked)
  const clean = (text: string) => text.replace(STAND_IN, '')
  const sentences = content.lines.map(({ text, marks, cells }) => {
    const shifted = (offset: number) => clean(text.slice(0, offset)).length
    return {
      text: cells ? rowText(cells.map((cell) => clean(cell).trim())) : clean(text).trimEnd(),
      ...(marks && { marks: marks.map((mark) => ({ ...mark, start: shifted(mark.start), end: shifted(mark.end) })) }),
      ...(cells && { cells: cells.map((cell) => clean(cell).trim()) }),
      hints: (text.match(STAND_IN) ?? []).flatMap((standIn) => hints[standIn.charCodeAt(0) - FIRST_STAND_IN] ?? []),
    }
  })
  return { blocks: content.blocks, sentences }
}

/** Passes streamed text on without the model's line labels, which are not the citation numbers. */
export function withoutHints(onText: (text: string) => void): (text: string) => void {
  let held = ''
  return (text) => {
    const pending = (held + text).replace(HINT, '')
    held = / ?(?:[[【(（][a-z\d,，、;–& -]{0,80}|\bL\d{0,6})?$/i.exec(pending)?.[0] ?? ''
    const ready = pending.slice(0, pending.length - held.length)
    if (ready) onText(ready)
  }
}
