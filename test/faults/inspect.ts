import { existsSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { expect } from 'vitest'

/** Looks into a library or a backup by itself, with none of the product's code. */
export function inspect(folder, look) {
  const db = new Database(join(folder, 'library.db'), { fileMustExist: true })
  try {
    return look((query) => db.prepare(query).pluck().all(), db)
  } finally {
    db.close()
  }
}

const FAULTS = {
  'documents with lines missing':
    'SELECT name FROM documents d WHERE line_count != (SELECT count(*) FROM lines WHERE doc = d.id)',
  'documents with passages missing': `SELECT name FROM documents d WHERE current AND (passage_count = 0 OR passage_count !=
    (SELECT count(*) FROM passages WHERE doc = d.id AND id BETWEEN first_passage AND first_passage + passage_count - 1))`,
  'passages without keywords': 'SELECT id FROM passages EXCEPT SELECT rowid FROM passage_words',
  'keywords without a passage': 'SELECT rowid FROM passage_words EXCEPT SELECT id FROM passages',
  'miscounted vectors': 'SELECT 1 WHERE (SELECT count(*) FROM vectors) != (SELECT total(made) FROM vector_counts)',
  'broken references': 'PRAGMA foreign_key_check',
}

export function expectSound(folder) {
  inspect(folder, (all) => {
    expect(all('PRAGMA integrity_check')).toEqual(['ok'])
    for (const [fault, query] of Object.entries(FAULTS)) expect(all(query), fault).toEqual([])
    expect(
      all('SELECT id FROM documents').filter((id) => !existsSync(join(folder, 'files', id))),
      'missing copies',
    ).toEqual([])
  })
}
