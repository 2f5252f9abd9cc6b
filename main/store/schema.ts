/** "CSTL", in the file's header. */
export const APPLICATION_ID = 0x4353544c;

/** Entry n takes a project from version n to n + 1. A released entry is never changed. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    path TEXT,
    fingerprint TEXT UNIQUE,
    info TEXT,
    overwritten INTEGER NOT NULL DEFAULT 0, -- another file has since been seen at its path
    removed INTEGER NOT NULL DEFAULT 0,     -- taken out of the library, until its file is added again
    revision INTEGER NOT NULL DEFAULT 0     -- counts the transactions that changed it
  ) STRICT;

  CREATE TABLE tracks (
    id INTEGER PRIMARY KEY,
    recordingId TEXT NOT NULL REFERENCES recordings,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    origin TEXT NOT NULL,
    position REAL NOT NULL,
    layout TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    locked INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    curve TEXT,
    silences TEXT,
    extra TEXT,
    UNIQUE (recordingId, name)
  ) STRICT;

  CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL) STRICT;

  CREATE TABLE labels (
    id INTEGER PRIMARY KEY,
    trackId INTEGER NOT NULL REFERENCES tracks,
    text TEXT NOT NULL,
    colour INTEGER NOT NULL,
    key TEXT,
    personId INTEGER REFERENCES people,
    apart TEXT,
    notPerson TEXT,
    extra TEXT,
    UNIQUE (trackId, text)
  ) STRICT;
  CREATE INDEX labelsByPerson ON labels (personId);

  CREATE TABLE segments (
    id INTEGER PRIMARY KEY,
    trackId INTEGER NOT NULL REFERENCES tracks,
    "begin" INTEGER NOT NULL,
    "end" INTEGER NOT NULL CHECK ("end" >= "begin"),
    label TEXT NOT NULL,
    confidence REAL,
    checked INTEGER NOT NULL,
    note TEXT NOT NULL,
    boxes TEXT,
    extra TEXT
  ) STRICT;
  CREATE INDEX segmentsByTime ON segments (trackId, "begin", "end");
  -- With these, a search of the whole project reads only the rows that it shows.
  CREATE INDEX segmentsByLabel ON segments (label, trackId);
  CREATE INDEX segmentsByNote ON segments (note, trackId, label) WHERE note != '';

  CREATE TABLE pieces (
    id INTEGER PRIMARY KEY,
    trackId INTEGER NOT NULL REFERENCES tracks,
    "first" INTEGER NOT NULL,
    "values" TEXT NOT NULL,
    UNIQUE (trackId, "first")
  ) STRICT;

  CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    recordingId TEXT NOT NULL REFERENCES recordings,
    voice TEXT NOT NULL,
    face TEXT NOT NULL,
    confidence REAL NOT NULL,
    checked INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX linksByRecording ON links (recordingId);

  -- Running totals, so that listing a library reads no segments.
  CREATE TABLE tallies (
    trackId INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE,
    segments INTEGER NOT NULL,
    checked INTEGER NOT NULL
  ) STRICT;
  CREATE TRIGGER trackAdded AFTER INSERT ON tracks BEGIN
    INSERT INTO tallies VALUES (new.id, 0, 0);
  END;
  CREATE TRIGGER segmentAdded AFTER INSERT ON segments BEGIN
    UPDATE tallies SET segments = segments + 1, checked = checked + new.checked WHERE trackId = new.trackId;
  END;
  CREATE TRIGGER segmentRemoved AFTER DELETE ON segments BEGIN
    UPDATE tallies SET segments = segments - 1, checked = checked - old.checked WHERE trackId = old.trackId;
  END;
  CREATE TRIGGER segmentChanged AFTER UPDATE ON segments
  WHEN old.checked != new.checked OR old.trackId != new.trackId BEGIN
    UPDATE tallies SET segments = segments - 1, checked = checked - old.checked WHERE trackId = old.trackId;
    UPDATE tallies SET segments = segments + 1, checked = checked + new.checked WHERE trackId = new.trackId;
  END;

  -- The first pass and its evidence. No foreign key: they wait for a deleted track that undo may bring back.
  CREATE TABLE findings (
    segmentId INTEGER PRIMARY KEY,
    trackId INTEGER NOT NULL,
    "begin" INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    label TEXT NOT NULL,
    confidence REAL,
    boxes TEXT,
    view TEXT,
    embedding BLOB
  ) STRICT;
  CREATE INDEX findingsByTrack ON findings (trackId);

  -- Evidence that belongs to a whole track: rows of 32-bit floats. It waits for undo in the same way.
  CREATE TABLE signals (trackId INTEGER PRIMARY KEY, width INTEGER NOT NULL, data BLOB NOT NULL) STRICT;

  CREATE TABLE journal (
    step INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    recordingId TEXT,
    time INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    changes TEXT NOT NULL
  ) STRICT;
  CREATE INDEX journalByState ON journal (undone, step);

  -- What each step depends on, which analysis must leave alone.
  CREATE TABLE claims (
    subject TEXT NOT NULL,
    step INTEGER NOT NULL REFERENCES journal ON DELETE CASCADE,
    PRIMARY KEY (subject, step)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX claimsByStep ON claims (step);
  `,
];
