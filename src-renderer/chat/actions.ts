import type { Answer, ChatSummary, Sentence } from '../../src-main/contract/answer'
import type { Citation } from '../../src-main/contract/document'
import type { Cited } from '../../src-main/contract/reference'
import { caveatsOf, isLabelled, labelOf, referenceOf } from '../../src-main/contract/wording'
import { call, saveAs } from '../core'
import { localeOf, say, t } from '../preferences'
import { bibliographyText, cite } from '../state/citing'
import { changeNotes } from '../state/notes'
import { confirmDone, copy, report } from '../ui/Alerts'
import { askName, askUser } from '../ui/Questions'
import { openSpan, useViewer } from '../viewer/store'
import { newChat, reload, useChats } from './store'

export const SOURCE_FORMATS = { md: 'markdown', docx: 'docx', pdf: 'html' } as const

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
    .then((file) => saveAs({ kind, name: file.title, isPrinted: kind === 'pdf' }, file))
    .catch(report)
}

/** Without `cited`, in the plain style, which needs no wait. */
export const referenceList = (citations: readonly Citation[], cited?: Cited) =>
  citations
    .map(
      (citation, i) =>
        `[${citation.n}] ${cited?.citations[i] ?? referenceOf(citation, say)}: “${citation.quote.replace(/\s+/g, ' ')}”`,
    )
    .join('\n')

export const labelList = (sentences: readonly Sentence[]) =>
  sentences.filter(isLabelled).map((sentence) => `${t(labelOf(sentence))}: ${sentence.text}`)

/** Copies an answer as text that keeps its citations, and its warnings. */
export async function copyAnswer({ answer, sentences, citations, ...rest }: Answer): Promise<void> {
  const warnings = [...labelList(sentences), ...caveatsOf(rest).map(say)].join('\n')
  const textWith = (cited: Cited) =>
    [answer, referenceList(citations, cited), warnings, bibliographyText(cited)].filter(Boolean).join('\n\n')
  await cite(citations).then(textWith).then(copy, report)
}

export async function keepAnswer(turn: number): Promise<void> {
  if (await changeNotes(call('notes.keep', { chat: useChats.getState().currentId, turn })))
    confirmDone(t('Kept in Notes'))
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
