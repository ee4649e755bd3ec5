/** One step a format version, in order. A released step is never edited. */
export const DURABLE_MIGRATIONS = [
  `
  CREATE TABLE transcripts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL,
    root TEXT,
    session TEXT NOT NULL,
    agent TEXT,
    state TEXT NOT NULL DEFAULT 'present',
    moved INTEGER NOT NULL DEFAULT 0,
    size INTEGER NOT NULL DEFAULT 0,
    modified REAL,
    born REAL NOT NULL,
    verified INTEGER NOT NULL DEFAULT 1
  );
  CREATE UNIQUE INDEX current_transcripts ON transcripts (path) WHERE state <> 'rewritten';
  CREATE INDEX transcripts_of_session ON transcripts (session);

  CREATE TABLE frames (
    transcript INTEGER NOT NULL REFERENCES transcripts ON DELETE CASCADE,
    offset INTEGER NOT NULL,
    size INTEGER NOT NULL,
    line INTEGER NOT NULL,
    midLine INTEGER NOT NULL,
    crc INTEGER NOT NULL,
    packed BLOB NOT NULL,
    UNIQUE (transcript, offset)
  );

  CREATE TABLE contents (hash TEXT PRIMARY KEY, packed BLOB NOT NULL);
  CREATE TABLE observations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL,
    session TEXT,
    hash TEXT,
    size INTEGER,
    modified REAL,
    touched REAL,
    firstSeen INTEGER NOT NULL,
    lastSeen INTEGER NOT NULL
  );
  CREATE INDEX observations_of_path ON observations (path);

  CREATE TABLE documents (kind TEXT NOT NULL, key TEXT NOT NULL, session TEXT, value TEXT NOT NULL, UNIQUE (kind, key));
  CREATE TABLE tombstones (kind TEXT NOT NULL, name TEXT NOT NULL, cause TEXT NOT NULL, PRIMARY KEY (kind, name));
  `,
];

/** Never migrated: other code makes another file. */
export const DERIVED_SCHEMA = `
  CREATE TABLE digests (transcript INTEGER PRIMARY KEY, size INTEGER NOT NULL, digest TEXT NOT NULL);
  CREATE TABLE frames (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    transcript INTEGER NOT NULL,
    offset INTEGER NOT NULL,
    start REAL NOT NULL,
    end REAL NOT NULL,
    unreadable INTEGER NOT NULL,
    identities BLOB NOT NULL,
    paths TEXT NOT NULL,
    filter BLOB NOT NULL,
    entries BLOB NOT NULL,
    UNIQUE (transcript, offset)
  );
  CREATE INDEX frame_times ON frames (transcript, offset, start, end);
  CREATE TABLE contentFilters (hash TEXT PRIMARY KEY, filter BLOB NOT NULL);
  CREATE TABLE analysed (session TEXT PRIMARY KEY, stamp TEXT NOT NULL, warnings TEXT NOT NULL);
  CREATE TABLE results (name TEXT NOT NULL, session TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (name, session));
  CREATE INDEX results_of_session ON results (session);
  CREATE TABLE memos (name TEXT PRIMARY KEY, stamp TEXT NOT NULL, value TEXT NOT NULL);
`;
