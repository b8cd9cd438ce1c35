// Opens the library in PINCITE_HOME as a later release would, with one more migration.
import { backUpAtOnce } from '../../src-main/core/library/data/backups.ts'
import { openLibrary } from '../../src-main/core/store/open.ts'
import { MIGRATIONS } from '../../src-main/core/store/schema.ts'

const STEP = `ALTER TABLE lines ADD COLUMN migrated INTEGER;
  UPDATE lines SET migrated = 1;
  CREATE TABLE padding AS WITH RECURSIVE c (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM c LIMIT 300000) SELECT n FROM c`

const home = process.env.PINCITE_HOME
if (!process.argv.includes('--version'))
  openLibrary(home, (db) => backUpAtOnce(db, home), [...MIGRATIONS, STEP]).close()
