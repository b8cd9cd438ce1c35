import type { Answer, ChatSummary, Sentence } from '../../src-main/contract/answer'
import type { Citation } from '../../src-main/contract/document'
import { caveatsOf, isLabelled, labelOf, referenceOf } from '../../src-main/contract/wording'
import { call, shell } from '../core'
import { localeOf, say, t } from '../preferences'
import { report } from '../ui/Alerts'
import { askName, askUser } from '../ui/Questions'
import { openSpan, useViewer } from '../viewer/store'
import { newChat, reload, useChats } from './store'

const SOURCE_FORMATS = { md: 'markdown', docx: 'docx', pdf: 'html' } as const

export async function renameChat({ id, title }: ChatSummary): Promise<void> {
  const name = await askName(t('Rename'), title)
  if (name) await call('chats.rename', { id, title: name }).then(reload).catch(report)
}

export async function removeChat({ id }: ChatSummary): Promise<void> {
  const text = t('Its questions and answers are deleted for good. The documents stay.')
  if (!(await askUser({ title: t('Delete this chat?'), text, action: t('Delete'), danger: true }))) return
  useChats.getState().pending[id]?.stop()
  if (useChats.getState().currentId === id) newChat()
  await call('chats.remove', { id }).then(reload).catch(report)
}

export async function exportChat(
  kind: keyof typeof SOURCE_FORMATS,
  id = useChats.getState().current?.id,
): Promise<void> {
  if (id === undefined) return
  await call('chats.export', { id, format: SOURCE_FORMATS[kind], language: localeOf() })
    .then(({ title, base64 }) =>
      shell({
        action: 'save',
        kind,
        name: title,
        content: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      }),
    )
    .catch(report)
}

export const referenceList = (citations: readonly Citation[]) =>
  citations
    .map((citation) => `[${citation.n}] ${referenceOf(citation, say)}: “${citation.quote.replace(/\s+/g, ' ')}”`)
    .join('\n')

export const labelList = (sentences: readonly Sentence[]) =>
  sentences.filter(isLabelled).map((sentence) => `${t(labelOf(sentence))}: ${sentence.text}`)

/** An answer as text that keeps its citations, and its warnings. */
export function answerText({ answer, sentences, citations, ...rest }: Answer): string {
  return [answer, referenceList(citations), [...labelList(sentences), ...caveatsOf(rest).map(say)].join('\n')]
    .filter(Boolean)
    .join('\n\n')
}

/** Goes to the citation after or before the one that is shown. From none, it starts at the latest answer. */
export function stepCitation(step: 1 | -1): void {
  const answers =
    useChats.getState().current?.turns.map(({ answer }) => answer?.citations.filter(({ removed }) => !removed) ?? []) ??
    []
  const all = answers.flat()
  const at = all.indexOf(useViewer.getState().followed as Citation)
  const latest = all.length - (answers.findLast((citations) => citations.length > 0)?.length ?? 0)
  const next = at >= 0 ? all.at((at + step) % all.length) : all.at(step === 1 ? latest : -1)
  if (next) openSpan(next)
}
