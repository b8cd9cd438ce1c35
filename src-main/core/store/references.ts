import { z } from 'zod'
import { type Db, sql } from './connection'

const Words = z.string().optional().catch(undefined)
const Person = z.looseObject({ family: Words, given: Words, literal: Words, 'non-dropping-particle': Words })

/** The fields of CSL-JSON that Pincite reads itself. The rest go to the citation processor as they came. */
export const ReferenceItem = z.looseObject({
  type: z.string().catch('document'),
  title: Words,
  'container-title': Words,
  DOI: Words,
  author: z.array(Person).optional().catch(undefined),
  issued: z
    .looseObject({ 'date-parts': z.array(z.array(z.coerce.number())).optional() })
    .optional()
    .catch(undefined),
})
export type ReferenceItem = z.infer<typeof ReferenceItem>

/** By document: the references that a person has corrected or imported. */
export function referenceItems(db: Db): Map<string, ReferenceItem> {
  const rows = sql<{ doc: string; item: string }>(db, 'SELECT doc, item FROM reference_items').all()
  return new Map(rows.map(({ doc, item }) => [doc, ReferenceItem.catch({ type: 'document' }).parse(JSON.parse(item))]))
}

export const saveReferenceItem = (db: Db, doc: string, item: ReferenceItem) =>
  void sql(db, 'INSERT OR REPLACE INTO reference_items VALUES (?, ?)').run(doc, JSON.stringify(item))

export const deleteReferenceItem = (db: Db, doc: string) =>
  void sql(db, 'DELETE FROM reference_items WHERE doc = ?').run(doc)
