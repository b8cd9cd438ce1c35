import { type Db, sql } from './connection'

export const addToCollection = (db: Db, name: string, doc: string) =>
  void sql(db, 'INSERT OR IGNORE INTO collections SELECT ?, id FROM documents WHERE id = ?').run(name, doc)

export const collectionMembers = (db: Db, name: string) =>
  sql<string>(db, 'SELECT doc FROM collections c JOIN documents ON id = doc WHERE c.name = ? AND current')
    .pluck()
    .all(name)

export const collectionsOf = (db: Db, doc: string) =>
  sql<string>(db, 'SELECT name FROM collections WHERE doc = ?').pluck().all(doc)

export const removeFromCollection = (db: Db, name: string, doc: string) =>
  void sql(db, 'DELETE FROM collections WHERE name = ? AND doc = ?').run(name, doc)

export function renameCollection(db: Db, name: string, to: string | null): void {
  for (const table of ['collections', 'absent_members']) {
    if (to === null) sql(db, `DELETE FROM ${table} WHERE name = ?`).run(name)
    else sql(db, `UPDATE OR REPLACE ${table} SET name = ? WHERE name = ?`).run(to, name)
  }
}

export const memberships = (db: Db) =>
  sql<{ name: string; doc: string }>(db, 'SELECT name, doc FROM collections ORDER BY name').all()
