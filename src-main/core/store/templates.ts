import { Template } from '../../contract/table'
import { type Db, sql } from './connection'

export const savedTemplates = (db: Db): Template[] =>
  sql<{ name: string; columns: string }>(db, 'SELECT name, columns FROM templates ORDER BY name COLLATE NOCASE')
    .all()
    .flatMap(({ name, columns }) => Template.safeParse({ name, columns: JSON.parse(columns) }).data ?? [])

export const saveTemplate = (db: Db, { name, columns }: Template) =>
  void sql(db, 'INSERT OR REPLACE INTO templates VALUES (?, ?)').run(name, JSON.stringify(columns))

/** False if there was none of that name. */
export const deleteTemplate = (db: Db, name: string) =>
  sql(db, 'DELETE FROM templates WHERE name = ?').run(name).changes > 0
