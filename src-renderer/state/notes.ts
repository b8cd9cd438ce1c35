import { create } from 'zustand'
import { report } from '../ui/Alerts'
import { onDeparture } from './library'

/** Goes up with every change of the notes, so that whatever shows them asks for them again. */
export const useNotesVersion = create<number>(() => 0)

const refreshNotes = () => useNotesVersion.setState((version) => version + 1, true)

/** Null if the change failed, which is reported. */
export const changeNotes = <T>(change: Promise<T>): Promise<T | null> =>
  change
    .catch((error) => {
      report(error)
      return null
    })
    .finally(refreshNotes)

export function startNotes(): void {
  onDeparture(refreshNotes)
  // The command line may have changed them meanwhile.
  window.addEventListener('focus', refreshNotes)
}
