import { z } from 'zod'
import { Answer } from './answer'
import { Box, Citation, Span } from './document'

export const Colour = z.enum(['yellow', 'green', 'blue', 'pink'])
export type Colour = z.infer<typeof Colour>

export const COLOURS: Record<Colour, [red: number, green: number, blue: number]> = {
  yellow: [255, 214, 77],
  green: [112, 214, 140],
  blue: [120, 184, 255],
  pink: [255, 140, 186],
}

/** Text that a person has selected, and where: on some lines, under some boxes, or wherever it stands just once. */
export const Selected = z.object({
  doc: z.string().min(1),
  text: z.string().trim().max(200_000).default(''),
  lines: Span.shape.lines.optional(),
  /** How often the same text comes before it, from the start of its first line. */
  occurrence: z.int().min(0).default(0),
  boxes: z.array(Box).max(5000).default([]),
})
export type Selected = z.infer<typeof Selected>

/** The cited lines anchor a highlight. `selected` is its part of them. */
export const Highlight = Citation.extend({ selected: Selected.pick({ text: true, occurrence: true, boxes: true }) })
export type Highlight = z.infer<typeof Highlight>

/** A highlight or a kept answer. `text` is what the person wrote on it. */
export const Note = z.object({
  id: z.int(),
  colour: Colour,
  text: z.string(),
  createdAt: z.int(),
  highlight: Highlight.nullable(),
  kept: z.object({ question: z.string(), answer: Answer }).nullable(),
  /** The documents that it is listed under: the latest versions of those that it cites. */
  docIds: z.array(z.string()),
})
export type Note = z.infer<typeof Note>

/** Where a highlight is to be drawn in one document. */
export const PlacedHighlight = Note.pick({ id: true, colour: true, text: true }).extend({
  lines: Span.shape.lines,
  selected: Highlight.shape.selected,
})
export type PlacedHighlight = z.infer<typeof PlacedHighlight>
