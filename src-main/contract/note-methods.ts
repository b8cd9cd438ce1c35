import { z } from 'zod'
import { Span } from './document'
import { Doc, FileContent, Path, Scope } from './library'
import { Colour, Note, PlacedHighlight, Selected } from './note'
import { CitationStyle, Cited, Reference, ReferencesImported } from './reference'
import { Locale } from './translate'

const NoteId = z.object({ id: z.int() })
const NoteText = z.string().trim().max(100_000)
const Written = z.object({ colour: Colour.default('yellow'), note: NoteText.default('') })
/** With `text`, only the notes that hold all of its words. */
const NoteFilter = Scope.extend({ text: z.string().default('') })
/** Without one, the library's. */
const Styled = z.object({ style: CitationStyle.optional(), language: Locale.default('en') })

export const noteMethods = {
  'notes.highlight': { input: Selected.extend(Written.shape), output: Note },
  /** Keeps a copy of an answer, by default a chat's last. */
  'notes.keep': { input: Written.extend({ chat: z.string(), turn: z.int().optional() }), output: Note },
  'notes.change': { input: NoteId.extend({ colour: Colour.optional(), note: NoteText.optional() }), output: Note },
  'notes.get': { input: NoteId, output: Note },
  'notes.remove': { input: NoteId, output: z.null() },
  'notes.list': { input: NoteFilter, output: z.array(Note) },
  'notes.placed': { input: z.object({ docId: z.string() }), output: z.array(PlacedHighlight) },
  'notes.export': {
    input: NoteFilter.extend({ ...Styled.shape, format: z.enum(['markdown', 'docx', 'html']) }),
    output: FileContent,
  },
  /** A copy of a PDF with its highlights as annotations. */
  'notes.pdf': { input: Doc.extend({ password: z.string().optional() }), output: FileContent },
  'references.get': { input: Doc, output: Reference },
  /** With null, it goes back to what the document says of itself. */
  'references.set': { input: Doc.extend({ reference: Reference.partial().nullable() }), output: Reference },
  /** Takes the entries of a BibTeX, RIS or CSL-JSON file for the documents that they fit. */
  'references.import': { input: Path, output: ReferencesImported },
  /** Gives the library's style, after setting it if one is named. */
  'references.style': { input: z.object({ style: CitationStyle.optional() }), output: CitationStyle },
  'references.cite': { input: Styled.extend({ spans: z.array(Span) }), output: Cited },
  'references.bibliography': { input: Scope.extend(Styled.shape), output: Cited.shape.bibliography },
} as const
