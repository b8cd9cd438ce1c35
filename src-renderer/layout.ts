import { create } from 'zustand'

export type SettingsPage = 'models' | 'reading' | 'agents' | 'data' | 'privacy' | 'general'
type Tool = 'ask' | 'check' | 'table'

/** Which part of the window is in view. */
type Layout = {
  side: 'library' | 'search' | 'chats' | 'notes'
  tool: Tool
  /** The id of the saved check that is shown. */
  check: string | null
  settings: SettingsPage | null
  palette: boolean
  /** The table takes the whole window, while it is the tool in use. */
  isWide: boolean
  /** The id of the note that is being edited, and of the document whose reference is. */
  note: number | null
  reference: string | null
  details: string | null
  /** The ids of the two documents that are being compared. */
  versions: { before: string; after: string } | null
  /** Goes up when the library is erased or replaced, which makes the panes anew. */
  generation: number
}

export const useLayout = create<Layout>(() => ({
  side: 'library',
  tool: 'ask',
  check: null,
  settings: null,
  palette: false,
  isWide: false,
  note: null,
  reference: null,
  details: null,
  versions: null,
  generation: 0,
}))

export const show = useLayout.setState

/** Waits a frame, because the element may only just have come into view. */
export const focusOn = (id: string) => void requestAnimationFrame(() => document.getElementById(id)?.focus())
