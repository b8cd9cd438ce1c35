import { z } from 'zod'

/** `plain` gives the file's name and the place. The others are CSL styles. */
export const CitationStyle = z.enum(['plain', 'apa', 'harvard', 'legal'])
export type CitationStyle = z.infer<typeof CitationStyle>

const Field = z.string().trim().max(2000)

/** What a document is cited as. An author is "Family, Given" or "Given Family", and an organisation stands in braces. */
export const Reference = z.object({
  title: Field,
  authors: z.array(Field.min(1)).max(500),
  year: z.int().min(1).max(9999).nullable(),
  /** The journal, proceedings or book that it is in. */
  container: Field,
  doi: Field,
})
export type Reference = z.infer<typeof Reference>

export const ReferencesImported = z.object({
  matched: z.array(z.object({ docId: z.string(), doc: z.string(), title: z.string() })),
  /** The titles of the entries that fit no one document. */
  unmatched: z.array(z.string()),
})
export type ReferencesImported = z.infer<typeof ReferencesImported>

/** One citation for each span, and an entry for each document among them. */
export const Cited = z.object({ citations: z.array(z.string()), bibliography: z.array(z.string()) })
export type Cited = z.infer<typeof Cited>
