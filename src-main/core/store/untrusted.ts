import Database from 'better-sqlite3'
import { Format } from '../../contract/document'
import { type Db, longWork, sql } from './connection'
import { formatOf, migrate, refuseNewer } from './migrations'
import { MIGRATIONS } from './schema'
import { closingAfter } from './snapshots'

// A backup may come from anyone. Its database is taken only if Pincite could have written it.

const JSON_COLUMNS = {
  array: [
    ...['documents.warnings', 'blocks.needs', 'lines.boxes', 'chats.doc_ids', 'turns.attachments'],
    ...['question_tables.questions', 'agent_sessions.history'],
  ],
  object: [
    ...['blocks.detail', 'lines.detail', 'turns.answer', 'turns.error', 'citations.span'],
    ...['watched_files.error', 'table_cells.answer', 'agent_tasks.task'],
  ],
}
/** Search holds a byte for each passage id. */
const MOST_PASSAGE_IDS = 2 ** 30

/** SQLite's own tables are left out, as their form changes with its version. */
const schemaOf = (db: Db) =>
  db
    .prepare(
      `SELECT type, name, sql FROM sqlite_schema WHERE type != 'table'
         OR name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow' OR name LIKE 'sqlite%') ORDER BY name`,
    )
    .all()

/** A trigger or a view of a stranger's would run inside the library ever after. */
function hasOwnSchema(db: Db): boolean {
  const expected = closingAfter(new Database(':memory:'), (blank) => {
    migrate(blank, MIGRATIONS.slice(0, formatOf(db)))
    return schemaOf(blank)
  })
  return formatOf(db) > 0 && JSON.stringify(schemaOf(db)) === JSON.stringify(expected)
}

const faultQueries = () => [
  'PRAGMA foreign_key_check',
  `SELECT 1 FROM documents WHERE length(CAST(id AS BLOB)) != 16 OR length(id) != 16 OR id GLOB '*[^0-9a-f]*'`,
  `SELECT 1 FROM documents WHERE format NOT IN (${Format.options.map((format) => `'${format}'`)})`,
  `SELECT 1 FROM documents WHERE min(first_passage, passage_count) < 0 OR first_passage + passage_count > ${MOST_PASSAGE_IDS}`,
  `SELECT 1 FROM sqlite_sequence WHERE name = 'passages' AND seq > ${MOST_PASSAGE_IDS}`,
  'SELECT 1 FROM vectors WHERE length(vector) % 4 != 0',
  ...Object.entries(JSON_COLUMNS).flatMap(([type, columns]) =>
    columns.map((column) => {
      const [table] = column.split('.')
      return `SELECT 1 FROM ${table} WHERE NOT json_valid(${column}) OR json_type(${column}) != '${type}'`
    }),
  ),
]

/** Throws only for a library that is too new to judge. */
export function isWellFormed(path: string): boolean {
  longWork.publish(true)
  try {
    return closingAfter(new Database(path, { fileMustExist: true }), (db) => {
      refuseNewer(db)
      if (!hasOwnSchema(db) || db.pragma('quick_check', { simple: true }) !== 'ok') return false
      return faultQueries().every((query) => db.prepare(query).get() === undefined)
    })
  } catch (error) {
    if (error instanceof Database.SqliteError && !/FULL|IOERR/.test(error.code)) return false
    throw error
  }
}

/** Takes out whatever would have Pincite act by itself: delete or read a file, watch a folder, or call an address. */
export function disarm(db: Db, watchedHere: readonly string[]): void {
  for (const table of ['discarded', 'queued_imports', 'webhooks', 'catalogue']) db.exec(`DELETE FROM ${table}`)
  db.exec('INSERT INTO catalogue VALUES (random() >> 16); UPDATE sketches SET sketch = NULL')
  db.exec("DELETE FROM settings WHERE key LIKE 'ggufTraits:%'")
  sql(db, 'UPDATE folders SET paused = path NOT IN (SELECT value FROM json_each(?))').run(JSON.stringify(watchedHere))
}
