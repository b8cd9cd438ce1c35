import { show } from '../layout'
import { useNotesVersion } from '../state/notes'
import { useCall } from '../ui/useCall'

export const useHighlights = (docId: string) => useCall('notes.placed', { docId }, useNotesVersion())

/** For a click on a highlight. The click that ends a drag over one selects its text. */
export function openNote(id: number | undefined): void {
  if (id !== undefined && getSelection()?.isCollapsed) show({ note: id })
}
