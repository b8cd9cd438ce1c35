/** Forward only. The library's `user_version` is the number of these that it has had. Never edit a released one. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE documents (
     id TEXT PRIMARY KEY, -- the start of the file's SHA-256
     name TEXT NOT NULL,
     title TEXT NOT NULL,
     format TEXT NOT NULL,
     encoding TEXT,
     encoding_chosen INTEGER NOT NULL, -- 1 if the user overrode detection
     bytes INTEGER NOT NULL,
     page_count INTEGER,
     line_count INTEGER NOT NULL,
     warnings TEXT NOT NULL,
     current INTEGER NOT NULL, -- 0 for an earlier version of a file, kept for the chats that cite it
     replaced_by TEXT,
     added_at INTEGER NOT NULL,
     pictures_waiting INTEGER NOT NULL, -- 1 until OCR that was put off has been done
     first_passage INTEGER NOT NULL DEFAULT 0, -- a document's passages are numbered without a gap
     passage_count INTEGER NOT NULL DEFAULT 0,
     english_count INTEGER NOT NULL DEFAULT 0
   ) STRICT;
   CREATE INDEX documents_by_name ON documents (name COLLATE NOCASE);
   CREATE INDEX documents_by_successor ON documents (replaced_by) WHERE replaced_by IS NOT NULL;

   -- "revision" changes with the documents, so that a process knows when its own list of them is out of date.
   CREATE TABLE catalogue (revision INTEGER NOT NULL) STRICT;
   INSERT INTO catalogue VALUES (0);
   -- Stored copies that are still to be deleted.
   CREATE TABLE discarded (id TEXT PRIMARY KEY) STRICT;
   CREATE TRIGGER documents_inserted AFTER INSERT ON documents BEGIN
     UPDATE catalogue SET revision = random() >> 16;
     DELETE FROM discarded WHERE id = new.id;
   END;
   CREATE TRIGGER documents_updated AFTER UPDATE ON documents BEGIN
     UPDATE catalogue SET revision = random() >> 16;
   END;
   CREATE TRIGGER documents_deleted AFTER DELETE ON documents BEGIN
     UPDATE catalogue SET revision = random() >> 16;
     INSERT OR IGNORE INTO discarded VALUES (old.id);
   END;

   -- Documents that a repair has yet to read again.
   CREATE TABLE rebuilding (
     doc TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
     was_current INTEGER NOT NULL
   ) STRICT;

   CREATE TABLE sources (
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     name TEXT NOT NULL,
     path TEXT UNIQUE
   ) STRICT;
   CREATE INDEX sources_by_doc ON sources (doc);
   CREATE INDEX sources_by_name ON sources (name COLLATE NOCASE);

   CREATE TABLE folders (
     path TEXT PRIMARY KEY,
     identity TEXT NOT NULL, -- device and inode, which tell the folder from an empty mount point
     available INTEGER NOT NULL
   ) STRICT;

   CREATE TABLE watched_files (
     path TEXT PRIMARY KEY,
     folder TEXT NOT NULL REFERENCES folders ON DELETE CASCADE,
     stamp TEXT NOT NULL, -- size and times when it was last read
     device TEXT NOT NULL,
     error TEXT
   ) STRICT;
   CREATE INDEX watched_files_by_folder ON watched_files (folder);

   CREATE TABLE collections (
     name TEXT NOT NULL,
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     PRIMARY KEY (doc, name)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE pages (
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     page INTEGER NOT NULL,
     label TEXT,
     read TEXT NOT NULL,
     PRIMARY KEY (doc, page)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE blocks (
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     first INTEGER NOT NULL,
     last INTEGER NOT NULL,
     kind TEXT NOT NULL,
     section TEXT,
     needs TEXT NOT NULL, -- the lines needed to read it, such as a table's units
     detail TEXT NOT NULL,
     PRIMARY KEY (doc, first)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE lines (
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     n INTEGER NOT NULL,
     text TEXT NOT NULL,
     page INTEGER,
     boxes TEXT NOT NULL,
     detail TEXT NOT NULL,
     PRIMARY KEY (doc, n)
   ) STRICT;

   CREATE TABLE definitions (
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     term TEXT NOT NULL,
     expansion TEXT,
     line INTEGER NOT NULL,
     PRIMARY KEY (doc, term)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE passages (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     first INTEGER NOT NULL,
     last INTEGER NOT NULL,
     language TEXT NOT NULL,
     context TEXT NOT NULL,
     text TEXT NOT NULL
   ) STRICT;
   CREATE INDEX passages_by_doc ON passages (doc, first, language);

   CREATE VIRTUAL TABLE passage_words USING fts5 (
     terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '._'"
   );
   CREATE VIRTUAL TABLE passage_fragments USING fts5 (
     terms, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '._'"
   );
   CREATE TRIGGER passages_deleted AFTER DELETE ON passages BEGIN
     DELETE FROM passage_words WHERE rowid = old.id;
     DELETE FROM passage_fragments WHERE rowid = old.id;
   END;

   CREATE TABLE embedders (name TEXT PRIMARY KEY, digest TEXT NOT NULL, used_at INTEGER NOT NULL) STRICT;
   CREATE TABLE vectors (
     passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
     embedder TEXT NOT NULL REFERENCES embedders ON DELETE CASCADE,
     vector BLOB NOT NULL,
     PRIMARY KEY (passage, embedder)
   ) STRICT;
   CREATE TABLE vector_counts (
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     embedder TEXT NOT NULL REFERENCES embedders ON DELETE CASCADE,
     made INTEGER NOT NULL,
     PRIMARY KEY (doc, embedder)
   ) STRICT, WITHOUT ROWID;

   -- A sketch of the vectors of 1,024 consecutive passages. It is null from when they change until it is drawn again.
   CREATE TABLE sketches (
     embedder TEXT NOT NULL REFERENCES embedders ON DELETE CASCADE,
     block INTEGER NOT NULL,
     sketch BLOB,
     PRIMARY KEY (embedder, block)
   ) STRICT;
   CREATE TRIGGER vectors_inserted AFTER INSERT ON vectors BEGIN
     INSERT INTO sketches VALUES (new.embedder, new.passage / 1024, NULL)
       ON CONFLICT DO UPDATE SET sketch = NULL WHERE sketch IS NOT NULL;
   END;
   CREATE TRIGGER vectors_deleted AFTER DELETE ON vectors BEGIN
     UPDATE sketches SET sketch = NULL WHERE embedder = old.embedder AND block = old.passage / 1024 AND sketch IS NOT NULL;
   END;

   CREATE TABLE chats (id TEXT PRIMARY KEY, title TEXT NOT NULL, doc_ids TEXT, updated_at INTEGER NOT NULL) STRICT;
   CREATE TABLE turns (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
     question TEXT NOT NULL,
     attachments TEXT NOT NULL,
     answer TEXT,
     error TEXT
   ) STRICT;
   CREATE INDEX turns_by_chat ON turns (chat);

   -- A citation outlives its document, so "doc" is no foreign key. Where "n" is null, it is a nearest passage.
   CREATE TABLE citations (
     turn INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
     n INTEGER,
     doc TEXT NOT NULL,
     span TEXT NOT NULL
   ) STRICT;
   CREATE INDEX citations_by_turn ON citations (turn);
   CREATE INDEX citations_by_doc ON citations (doc);

   CREATE TABLE question_tables (id INTEGER PRIMARY KEY AUTOINCREMENT, questions TEXT NOT NULL, mode TEXT NOT NULL) STRICT;
   CREATE TABLE table_cells (
     question_table INTEGER NOT NULL REFERENCES question_tables ON DELETE CASCADE,
     doc TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
     position INTEGER NOT NULL,
     answer TEXT,
     PRIMARY KEY (question_table, doc, position)
   ) STRICT;
   CREATE INDEX table_cells_by_doc ON table_cells (doc);

   -- Other agents' conversations. Their uploads are documents that no scope holds unless it names them.
   CREATE TABLE agent_sessions (id TEXT PRIMARY KEY, history TEXT NOT NULL, expires_at INTEGER NOT NULL) STRICT;
   CREATE TABLE uploads (
     doc TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
     session TEXT NOT NULL REFERENCES agent_sessions
   ) STRICT;
   CREATE INDEX uploads_by_session ON uploads (session);
   CREATE TABLE session_quotes (
     session TEXT NOT NULL REFERENCES agent_sessions ON DELETE CASCADE,
     doc TEXT NOT NULL,
     PRIMARY KEY (session, doc)
   ) STRICT, WITHOUT ROWID;
   CREATE TABLE agent_tasks (
     id TEXT PRIMARY KEY,
     session TEXT NOT NULL REFERENCES agent_sessions ON DELETE CASCADE,
     dialect TEXT NOT NULL,
     alias TEXT, -- the id that an A2A 0.1 client chose
     question TEXT NOT NULL,
     state TEXT NOT NULL,
     updated_at INTEGER NOT NULL,
     task TEXT NOT NULL
   ) STRICT;
   CREATE INDEX agent_tasks_by_session ON agent_tasks (session);
   CREATE INDEX agent_tasks_by_alias ON agent_tasks (alias);
   CREATE INDEX agent_tasks_by_time ON agent_tasks (updated_at, id);
   -- A webhook is saved before its task is, so "task" is no foreign key.
   CREATE TABLE webhooks (
     task TEXT NOT NULL,
     id TEXT NOT NULL,
     dialect TEXT NOT NULL,
     config TEXT NOT NULL,
     PRIMARY KEY (task, id)
   ) STRICT;
   CREATE TRIGGER agent_tasks_deleted AFTER DELETE ON agent_tasks BEGIN
     DELETE FROM webhooks WHERE task = old.id;
   END;

   CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;`,

  `-- 1 if the name is the user's own, and not the file's.
   ALTER TABLE documents ADD COLUMN named INTEGER NOT NULL DEFAULT 0;
   UPDATE documents SET named = 1 WHERE current AND name NOT IN (SELECT name FROM sources WHERE doc = id);

   -- Which reader and which text analysis made the index, and the latest reader that has been tried on the file.
   ALTER TABLE documents ADD COLUMN reader_version INTEGER NOT NULL DEFAULT 1;
   ALTER TABLE documents ADD COLUMN analysis_version INTEGER NOT NULL DEFAULT 1;
   ALTER TABLE documents ADD COLUMN reader_tried INTEGER NOT NULL DEFAULT 1;

   -- Inode and birth time, which a file keeps when it is moved or edited in place.
   ALTER TABLE sources ADD COLUMN file_id TEXT;

   -- Each earlier version of a file, and its latest. Either may have left the library.
   CREATE TABLE successions (older TEXT PRIMARY KEY, newer TEXT NOT NULL) STRICT;
   CREATE INDEX successions_by_newer ON successions (newer);
   INSERT INTO successions SELECT id, replaced_by FROM documents WHERE replaced_by IS NOT NULL AND NOT current;
   DROP INDEX documents_by_successor;
   ALTER TABLE documents DROP COLUMN replaced_by;

   -- What the user gave a document whose file has gone, for the day that it returns. None of its text is here.
   CREATE TABLE absences (
     doc TEXT PRIMARY KEY,
     name TEXT NOT NULL,
     named INTEGER NOT NULL,
     path TEXT NOT NULL,
     file_id TEXT,
     since INTEGER NOT NULL,
     vacant INTEGER NOT NULL -- 0 once another document has been at the path
   ) STRICT;
   CREATE INDEX absences_by_path ON absences (path);
   CREATE INDEX absences_by_file ON absences (file_id);
   CREATE TABLE absent_members (
     name TEXT NOT NULL,
     doc TEXT NOT NULL REFERENCES absences ON DELETE CASCADE,
     PRIMARY KEY (doc, name)
   ) STRICT, WITHOUT ROWID;

   -- Documents that the user has removed, though a watched folder holds their files.
   CREATE TABLE dismissed (
     doc TEXT NOT NULL,
     folder TEXT NOT NULL REFERENCES folders ON DELETE CASCADE,
     bytes INTEGER NOT NULL,
     PRIMARY KEY (doc, folder)
   ) STRICT, WITHOUT ROWID;

   -- 1 for a folder that a backup named, until the user confirms it.
   ALTER TABLE folders ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
   -- Where the file's drive begins, if that is below the watched folder. "device" is the identity of that place.
   ALTER TABLE watched_files ADD COLUMN mount TEXT;
   UPDATE watched_files SET device = identity FROM folders WHERE folders.path = folder AND identity LIKE device || ':%';

   -- Files that the user has added, and that are still to be read.
   CREATE TABLE queued_imports (path TEXT PRIMARY KEY, collection TEXT, encoding TEXT) STRICT;

   -- For an edit that has no whole answer yet: the first of the turns that it is to replace.
   ALTER TABLE turns ADD COLUMN replaces INTEGER;
   -- 1 if the table was begun with a chat model, so that quotations may not stand in for it.
   ALTER TABLE question_tables ADD COLUMN needs_model INTEGER NOT NULL DEFAULT 0;

   ALTER TABLE documents ADD COLUMN paper TEXT CHECK (paper IS NULL OR json_valid(paper));

   -- The chats that are saved checks. "original" is the draft's Word file, which its comments are put into.
   CREATE TABLE drafts (chat TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE, original BLOB) STRICT;

   -- 1 for an earlier version of a watched file, which is kept to be compared.
   ALTER TABLE successions ADD COLUMN is_kept INTEGER NOT NULL DEFAULT 0;

   -- An entry of "questions" is a column, or a question alone. A cell's "position" is its column's id.
   ALTER TABLE question_tables ADD COLUMN name TEXT;
   -- The answer in brief. Null if its value is still to be read.
   ALTER TABLE table_cells ADD COLUMN summary TEXT CHECK (summary IS NULL OR json_valid(summary));
   ALTER TABLE table_cells ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE table_cells ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
   -- What a person wrote, and the version of the document whose lines they chose.
   ALTER TABLE table_cells ADD COLUMN edit TEXT CHECK (edit IS NULL OR json_valid(edit));
   ALTER TABLE table_cells ADD COLUMN edit_doc TEXT;
   CREATE INDEX table_cells_by_edit ON table_cells (edit_doc) WHERE edit_doc IS NOT NULL;
   CREATE TABLE templates (name TEXT PRIMARY KEY, columns TEXT NOT NULL CHECK (json_valid(columns))) STRICT;

   -- Notes and references outlive a file that goes, so "doc" is no foreign key. They are in no search index.
   CREATE TABLE notes (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     colour TEXT NOT NULL,
     text TEXT NOT NULL,
     created_at INTEGER NOT NULL,
     highlight TEXT CHECK (highlight IS NULL OR json_valid(highlight)),
     kept TEXT CHECK (kept IS NULL OR json_valid(kept))
   ) STRICT;
   CREATE TABLE note_documents (
     doc TEXT NOT NULL,
     note INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
     PRIMARY KEY (doc, note)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX note_documents_by_note ON note_documents (note);
   -- CSL-JSON.
   CREATE TABLE reference_items (doc TEXT PRIMARY KEY, item TEXT NOT NULL CHECK (json_valid(item))) STRICT;`,
]
