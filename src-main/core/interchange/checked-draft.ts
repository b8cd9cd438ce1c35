import type { Checked, Sentence } from '../../contract/answer'
import { type Notice, notice } from '../../contract/notice'
import { type Locale, translate } from '../../contract/translate'
import { isLabelled, labelOf, referenceOf } from '../../contract/wording'
import { formatNotice } from '../../contract/words'
import { plainDocx } from './chat-docx'
import { withComments } from './word-comments/add-comments'

/** The draft as a Word file, with a comment on each sentence that is not supported: why, and the source's own words. */
export async function commentedDraft(checked: Checked, original: Buffer | null, language: Locale): Promise<Uint8Array> {
  const say = (said: Notice) => formatNotice(language, said)
  const firstUnreached = checked.sentences.find(({ reason }) => reason === 'not_reached')
  function commentOn(sentence: Sentence): string[] {
    if (sentence === firstUnreached) return [say(notice('check.stoppedHere'))]
    if (!isLabelled(sentence) || sentence.reason === 'no_claim' || sentence.reason === 'not_reached') return []
    const sources = sentence.citations.flatMap((n) => checked.citations[n - 1] ?? [])
    return [
      [translate(language, labelOf(sentence)), sentence.note && say(sentence.note)].filter(Boolean).join(': '),
      ...sources.map((source) => `${referenceOf(source, say)}: “${source.quote.replace(/\s+/g, ' ')}”`),
    ]
  }
  const sentences = checked.sentences.map((sentence) => ({ text: sentence.text, comment: commentOn(sentence) }))
  const [first] = sentences
  if (first) first.comment.push(...checked.notices.filter(({ code }) => code !== 'check.stopped').map(say))
  return withComments(original ?? (await plainDocx(checked)), sentences)
}
