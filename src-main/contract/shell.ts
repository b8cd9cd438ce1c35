import { z } from 'zod'
import type { CommandId } from './commands'
import { Locale } from './translate'

// What the page asks of the desktop itself, and not of the core.

/** `at` is a page, or a line where there are no pages. `offset` is the share of it that is scrolled past. */
const Place = z.object({ at: z.int(), offset: z.number(), scale: z.string().optional() })
export type Place = z.infer<typeof Place>

export const Preferences = z.object({
  language: Locale.nullable().catch(null),
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  /** The panes' shares of the window. */
  layout: z.record(z.string(), z.number()).nullable().catch(null),
  tabs: z.array(z.string()).catch([]),
  activeTab: z.string().nullable().catch(null),
  places: z.record(z.string(), Place).catch({}),
})
export type Preferences = z.infer<typeof Preferences>

export const ShellRequest = z.discriminatedUnion('action', [
  z.object({ action: z.literal('pick'), kind: z.enum(['files', 'folder']) }),
  /** With `isPrinted`, the content is HTML, which is saved as a PDF. */
  z.object({
    action: z.literal('save'),
    kind: z.enum(['csv', 'xlsx', 'json', 'md', 'docx', 'pdf']),
    isPrinted: z.boolean().optional(),
    name: z.string(),
    content: z.instanceof(Uint8Array),
  }),
  /** Shows a document's original in the file manager, or with null the library's folder. */
  z.object({ action: z.literal('reveal'), docId: z.string().nullable() }),
  z.object({ action: z.literal('revealLog') }),
  z.object({ action: z.literal('copy'), text: z.string() }),
  z.object({ action: z.literal('start') }),
  z.object({ action: z.literal('prefer'), preferences: Preferences }),
])
export type ShellRequest = z.infer<typeof ShellRequest>

export type ShellReplies = {
  pick: string[]
  save: null
  reveal: null
  revealLog: null
  copy: null
  start: { preferences: Preferences; systemLanguage: Locale }
  prefer: null
}

/** A menu item was chosen, or files were opened with Pincite. */
export type ShellEvent = { type: 'command'; command: CommandId } | { type: 'opened'; paths: string[] }
