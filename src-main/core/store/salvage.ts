import Database from 'better-sqlite3'
import { type Db, longWork, sql, transaction } from './connection'
import { formatOf, refuseNewer } from './migrations'

/** What cannot be made again from the stored copies, each table after those that it refers to. */
const WORTH_SAVING = [
  ...['settings', 'documents', 'rebuilding', 'discarded', 'sources', 'collections', 'folders', 'watched_files'],
  ...['successions', 'absences', 'absent_members', 'dismissed', 'queued_imports'],
  ...['chats', 'turns', 'citations', 'drafts', 'question_tables', 'table_cells'],
  ...['templates', 'notes', 'note_documents', 'reference_items'],
]

/** Null if it is missing, or too damaged to open. */
export function openToRead(path: string): Db | null {
  let db: Db | null = null
  try {
    db = new Database(path, { readonly: true, fileMustExist: true })
    refuseNewer(db)
    return db
  } catch (error) {
    db?.close()
    if (error instanceof Database.SqliteError) return null
    throw error
  }
}

export function isSound(db: Db, check: 'integrity_check' | 'quick_check' = 'integrity_check'): boolean {
  longWork.publish(true)
  try {
    return formatOf(db) > 0 && db.pragma(`${check}(1)`, { simple: true }) === 'ok'
  } catch {
    return false
  }
}

function copyRow(to: Db, table: string, row: Record<string, unknown>): void {
  // The damaged library may be in an earlier format.
  const columns = sql<string>(to, 'SELECT name FROM pragma_table_info(?)')
    .pluck()
    .all(table)
    .filter((column) => column in row)
  try {
    // Damage can garble a value and leave its row readable.
    for (const column of ['warnings', 'doc_ids', 'attachments', 'answer', 'error', 'span', 'questions'])
      if (typeof row[column] === 'string') JSON.parse(row[column])
    sql(to, `INSERT OR IGNORE INTO ${table} (${columns}) VALUES (${columns.map(() => '?')})`).run(
      columns.map((column) => row[column]),
    )
  } catch (error) {
    if (error instanceof Database.SqliteError && /FULL|IOERR/.test(error.code)) throw error
  }
}

/** A table's rows, read from each end as far as the damage. */
function readableRows(from: Db, table: string): Record<string, unknown>[] {
  const rows = new Map<string, Record<string, unknown>>()
  for (const order of ['', 'ORDER BY rowid DESC']) {
    try {
      for (const row of from
        .prepare<[], Record<string, unknown>>(`SELECT * FROM ${table} NOT INDEXED ${order}`)
        .iterate())
        rows.set(JSON.stringify(row), row)
      break
    } catch {
      // The other end may still be readable.
    }
  }
  return [...rows.values()]
}

/** Copies what can be read of a damaged library into a new one. Its documents are out of sight until they are read again. */
export function salvage(from: Db, to: Db): void {
  transaction(to, () => {
    for (const table of WORTH_SAVING) for (const row of readableRows(from, table)) copyRow(to, table, row)
    for (const { doc } of readableRows(from, 'uploads')) sql(to, 'DELETE FROM documents WHERE id = ?').run(String(doc))
    to.exec(`INSERT OR IGNORE INTO rebuilding SELECT id, current FROM documents;
      UPDATE documents SET current = 0, passage_count = 0, english_count = 0;
      DELETE FROM settings WHERE key = 'purgeOwed'`)
  })
}

/** For a stored copy of which the database says nothing. */
export function addToRebuild(db: Db, id: string, name: string): void {
  sql(
    db,
    `INSERT INTO documents VALUES (?, ?, '', 'text', NULL, 0, 0, NULL, 0, '[]', 0, ?, 0, 0, 0, 0, 0, 0, 0, 0, NULL)`,
  ).run(id, name, Date.now())
  sql(db, 'INSERT INTO rebuilding VALUES (?, 1)').run(id)
}

export const toRebuild = (db: Db) =>
  sql<{ id: string; wasCurrent: number }>(
    db,
    'SELECT id, was_current AS wasCurrent FROM rebuilding JOIN documents ON id = doc WHERE NOT current ORDER BY added_at',
  ).all()

export const markRebuilt = (db: Db, id: string) => void sql(db, 'DELETE FROM rebuilding WHERE doc = ?').run(id)
