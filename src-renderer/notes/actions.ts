import type { Colour, Note } from '../../src-main/contract/note'
import { copyAnswer, SOURCE_FORMATS } from '../chat/actions'
import { call, saveAs } from '../core'
import { show } from '../layout'
import { localeOf, t } from '../preferences'
import { quotedWithReference } from '../state/citing'
import { changeNotes } from '../state/notes'
import { copy, report } from '../ui/Alerts'
import { askUser } from '../ui/Questions'
import { selectionInDocument } from '../viewer/selection'
import { openPlace, openSpan } from '../viewer/store'

export type NoteFilter = { text: string; docs?: string[]; collection?: string }

export async function highlightSelection(colour: Colour, withNote = false): Promise<void> {
  const selection = selectionInDocument()
  const note = selection && (await changeNotes(call('notes.highlight', { ...selection, colour })))
  if (!note) return
  getSelection()?.removeAllRanges()
  if (withNote) show({ note: note.id })
}

/** In the latest version that still has its words, or else in the one that it was made in. */
export async function goToNote({ id, highlight, docIds: [latest] }: Note): Promise<void> {
  if (!highlight) return show({ note: id })
  for (const docId of new Set([latest ?? highlight.docId, highlight.docId])) {
    const placed = (await call('notes.placed', { docId })).find((one) => one.id === id)
    if (placed && (docId !== highlight.docId || !highlight.removed))
      return openPlace(docId, { lines: placed.lines, boxes: placed.selected.boxes })
  }
  return highlight.removed ? show({ note: id }) : openSpan(highlight)
}

export async function copyNote({ highlight, kept }: Note): Promise<void> {
  if (highlight) await quotedWithReference(highlight.selected.text, highlight).then(copy, report)
  if (kept) await copyAnswer(kept.answer)
}

/** A bare highlight is made again in a moment. Anything more is asked about first. */
export async function removeNote({ id, text, kept }: Note): Promise<void> {
  const isSure =
    (!text && !kept) || (await askUser({ title: t('Delete this note?'), action: t('Delete'), danger: true }))
  if (isSure) await changeNotes(call('notes.remove', { id }))
}

export const exportNotes = (filter: NoteFilter, kind: keyof typeof SOURCE_FORMATS) =>
  call('notes.export', { ...filter, format: SOURCE_FORMATS[kind], language: localeOf() })
    .then((file) => saveAs({ kind, name: t('Notes'), isPrinted: kind === 'pdf' }, file))
    .catch(report)
