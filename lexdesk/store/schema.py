"""The library's format. A released migration is never edited: a change is a new migration at the end."""

from sqlite_utils import Database, Migrations

from lexdesk.store.adding_facts import add_facts
from lexdesk.store.removed_members import note_first_archives
from lexdesk.store.renaming import make_way_for_the_catalogue

APPLICATION_ID = int.from_bytes(b"LexD", "big")
FIRST_READERS = "first format"  # in place of the version of the models

migrations = Migrations("lexdesk")

_FIRST_FORMAT = """
-- One row for each distinct run of bytes that was analysed.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    model_version TEXT NOT NULL,
    message TEXT NOT NULL,
    pages INTEGER NOT NULL,
    unread_pages INTEGER NOT NULL,
    cautions TEXT NOT NULL,
    former_file INTEGER  -- set where this is an earlier version of that file, and of no present one
);
CREATE INDEX contents_by_former_file ON contents (former_file) WHERE former_file IS NOT NULL;

CREATE TABLE bodies (
    content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
    text BLOB NOT NULL,
    outline BLOB NOT NULL,
    layout BLOB NOT NULL
);

-- Field ids are free text, so that a field need not be in the catalogue.
CREATE TABLE answers (
    field_id TEXT NOT NULL,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    status TEXT NOT NULL,
    value_list TEXT NOT NULL,
    score REAL NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (field_id, content_id)
) WITHOUT ROWID;
CREATE INDEX answers_by_content ON answers (content_id, status);

CREATE TABLE grounds (
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    field_id TEXT NOT NULL,
    evidence BLOB NOT NULL,
    PRIMARY KEY (content_id, field_id)
) WITHOUT ROWID;

-- One row for each contract that the user sees.
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL,
    members TEXT NOT NULL,
    state TEXT NOT NULL,
    message TEXT NOT NULL DEFAULT '',
    size INTEGER,
    modified_ns INTEGER,
    digest TEXT NOT NULL DEFAULT '',
    content_id INTEGER REFERENCES contents,
    UNIQUE (path, members)
);
CREATE INDEX files_by_content ON files (content_id);
CREATE INDEX files_by_digest ON files (digest);

-- What people entered. A lapsed verdict was given on text that the file no longer has.
CREATE TABLE entries (
    field_id TEXT NOT NULL,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    verdict TEXT,
    status TEXT,
    value_list TEXT NOT NULL,
    note TEXT NOT NULL,
    lapsed INTEGER NOT NULL,
    changed_at TEXT NOT NULL,
    details TEXT NOT NULL,
    passages TEXT NOT NULL,
    PRIMARY KEY (field_id, content_id)
) WITHOUT ROWID;
CREATE INDEX entries_by_content ON entries (content_id, lapsed);

-- The changes of one `step` are undone together. `before` is NULL once a change can't be undone.
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    field_id TEXT NOT NULL,
    changed_at TEXT NOT NULL,
    description TEXT NOT NULL,
    before TEXT
);
CREATE INDEX changes_by_content ON changes (content_id);
CREATE INDEX changes_by_step ON changes (step);

CREATE TABLE saved_searches (name TEXT PRIMARY KEY, query TEXT NOT NULL);

-- For finding near-duplicates and the agreement that an amendment belongs to.
CREATE TABLE traits (
    content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
    sketch BLOB NOT NULL,
    amending BLOB
);

-- Set by people. No agreement means that the contract amends nothing.
CREATE TABLE links (
    amendment_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    agreement_id INTEGER REFERENCES files ON DELETE CASCADE
);
CREATE INDEX links_by_agreement ON links (agreement_id);

CREATE TABLE decisions (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    kind TEXT NOT NULL,
    day TEXT NOT NULL
);

CREATE TABLE own_names (name TEXT NOT NULL UNIQUE);

CREATE TABLE watched (path BLOB NOT NULL UNIQUE);

CREATE TABLE seen (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    path BLOB NOT NULL,
    digest TEXT NOT NULL,
    was_missing INTEGER NOT NULL
);

-- Files in watched folders whose contracts were removed.
CREATE TABLE passed_over (mark BLOB PRIMARY KEY) WITHOUT ROWID;

CREATE VIRTUAL TABLE search_terms USING fts5(terms, content='', tokenize="ascii tokenchars '.'");

CREATE TABLE search_text (content_id INTEGER PRIMARY KEY, places BLOB NOT NULL, terms BLOB NOT NULL);

-- A serial number is never used twice, so a reader can tell what is new since it last looked.
CREATE TABLE search_vectors (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    content_id INTEGER NOT NULL UNIQUE,
    codes BLOB NOT NULL
);

-- `basis` names what the model was learnt from, so that it is plain when there is more to learn.
CREATE TABLE taught_fields (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    question TEXT NOT NULL,
    examples TEXT NOT NULL,
    basis TEXT NOT NULL,
    model BLOB NOT NULL
);

-- The serial number tells whether a contract was read again meanwhile.
CREATE TABLE taught_prose (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    content_id INTEGER NOT NULL UNIQUE REFERENCES contents ON DELETE CASCADE,
    prose BLOB NOT NULL
);

CREATE VIEW cells AS
SELECT a.field_id, a.content_id,
    iif(e.verdict IS NULL OR e.lapsed, a.status, e.status) AS status,
    iif(e.verdict IS NULL OR e.lapsed, a.value_list, e.value_list) AS value_list,
    iif(e.verdict IS NULL OR e.lapsed, a.details, e.details) AS details,
    a.score,
    iif(e.lapsed, NULL, e.verdict) AS verdict,
    coalesce(e.note, '') AS note,
    coalesce(e.lapsed, 0) AS lapsed
FROM answers a LEFT JOIN entries e ON e.field_id = a.field_id AND e.content_id = a.content_id
"""


_IDENTITIES = f"""
-- One row for each distinct run of bytes, read or not. Its results in `contents` have the same id.
CREATE TABLE identities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT UNIQUE,
    origin TEXT,  -- the digest of its first version
    former_file INTEGER  -- set where this is an earlier version of that file, and of no present one
);
INSERT INTO identities SELECT id, digest, NULL, former_file FROM contents;
INSERT OR IGNORE INTO identities (digest) SELECT digest FROM files WHERE content_id IS NULL AND digest != '';
DROP INDEX contents_by_former_file;
ALTER TABLE contents DROP COLUMN former_file;

ALTER TABLE files ADD COLUMN identity_id INTEGER REFERENCES identities;
CREATE INDEX files_by_identity ON files (identity_id);
UPDATE files SET identity_id = coalesce(content_id, (SELECT id FROM identities WHERE digest = files.digest));
INSERT INTO identities (former_file) SELECT id FROM files WHERE identity_id IS NULL;
UPDATE files SET identity_id = i.id FROM identities i WHERE i.digest IS NULL AND i.former_file = files.id;
UPDATE identities SET former_file = NULL WHERE id IN (SELECT identity_id FROM files);

-- A file's bytes have changed, and what people entered is still to be carried over.
CREATE TABLE successions (
    earlier_id INTEGER NOT NULL REFERENCES identities ON DELETE CASCADE,
    later_id INTEGER NOT NULL REFERENCES identities ON DELETE CASCADE,
    UNIQUE (earlier_id, later_id)
);

CREATE TABLE attributes (
    name TEXT NOT NULL,
    identity_id INTEGER NOT NULL REFERENCES identities ON DELETE CASCADE,
    value TEXT NOT NULL,
    rests_on_wording INTEGER NOT NULL,
    refers_to INTEGER REFERENCES identities ON DELETE CASCADE,
    lapsed INTEGER NOT NULL,
    redirected_from INTEGER,  -- the earlier version that it referred to
    PRIMARY KEY (name, identity_id)
) WITHOUT ROWID;
CREATE INDEX attributes_by_identity ON attributes (identity_id);
CREATE INDEX attributes_by_target ON attributes (refers_to) WHERE refers_to IS NOT NULL;
INSERT OR IGNORE INTO attributes SELECT 'renewal:decision', identity_id, day || ' ' || kind, 1, NULL, 0, NULL
    FROM decisions JOIN files ON id = file_id ORDER BY id;
INSERT OR IGNORE INTO attributes SELECT 'family:link', f.identity_id, '', 1, agreement.identity_id, 0, NULL
    FROM links JOIN files f ON f.id = amendment_id LEFT JOIN files agreement ON agreement.id = agreement_id
    ORDER BY f.id DESC;
DROP TABLE decisions;
DROP TABLE links;

-- The changes of one `step` are undone together. `before` is NULL once a change can't be undone.
-- A line with no `reviewer` is LexDesk's own, and one with no `description` is not shown.
ALTER TABLE changes RENAME TO first_changes;
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    identity_id INTEGER NOT NULL REFERENCES identities ON DELETE CASCADE,
    field_id TEXT NOT NULL,
    part TEXT NOT NULL,
    label TEXT NOT NULL DEFAULT '',
    changed_at TEXT NOT NULL,
    description TEXT NOT NULL,
    reviewer TEXT,
    before TEXT,
    carried_from INTEGER
);
INSERT INTO changes SELECT id, step, content_id, field_id,
    iif(description GLOB 'Note*' OR description GLOB 'Undone. Note*', 'note', 'verdict'), '', changed_at, description,
    iif(description GLOB 'To be checked again*', NULL, ''), before, NULL FROM first_changes;
INSERT INTO changes (step, identity_id, field_id, part, changed_at, description, reviewer)
    SELECT 0, identity_id, name, 'attribute', '0 ' || value || coalesce(digest, ''), '', ''
    FROM attributes LEFT JOIN identities ON id = refers_to;
DROP TABLE first_changes;
CREATE INDEX changes_by_identity ON changes (identity_id);
CREATE INDEX changes_by_step ON changes (step);

-- `subject` is the earlier version or the field that an alert is about.
CREATE TABLE alerts (
    identity_id INTEGER NOT NULL REFERENCES identities ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    earlier_id INTEGER REFERENCES identities ON DELETE SET NULL,
    text TEXT NOT NULL,
    needs_review INTEGER NOT NULL,
    PRIMARY KEY (identity_id, kind, subject)
);
CREATE INDEX alerts_by_earlier ON alerts (earlier_id);

-- Contracts that were removed from an archive which is still listed, by marks that give no name away.
CREATE TABLE removed_members (archive BLOB NOT NULL, member BLOB NOT NULL, PRIMARY KEY (archive, member)) WITHOUT ROWID;

-- The first format's readers could miss text, so all is read again. `tried_by` is the last version to reach the file.
ALTER TABLE files ADD COLUMN tried_by TEXT NOT NULL DEFAULT '';
UPDATE contents SET model_version = '{FIRST_READERS}'
"""

_WORKING_TOGETHER = """
-- The sides of a dispute, and the step in the history that settled it.
ALTER TABLE alerts ADD COLUMN sides TEXT;
ALTER TABLE alerts ADD COLUMN settled_in INTEGER;
ALTER TABLE identities ADD COLUMN had_password INTEGER NOT NULL DEFAULT 0;

-- `relative` is from the library's folder, and `placed` is the path that it was last taken to mean.
CREATE TABLE packed_files (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    relative TEXT NOT NULL,
    placed BLOB NOT NULL
)
"""


def _run(db: Database, script: str) -> None:
    for statement in script.split(";\n"):
        db.execute(statement)


@migrations()
def first_format(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _run(db, _FIRST_FORMAT)


@migrations()
def typed_facts(db: Database) -> None:
    for table in ("answers", "entries"):
        db.execute(f"ALTER TABLE {table} ADD COLUMN fact TEXT")
    view = db.execute("SELECT sql FROM sqlite_master WHERE name = 'cells'").fetchone()[0]
    db.execute("DROP VIEW cells")
    db.execute(view.replace("a.score,", "iif(e.verdict IS NULL OR e.lapsed, a.fact, e.fact) AS fact, a.score,"))
    add_facts(db)


@migrations()
def identities(db: Database) -> None:
    _run(db, _IDENTITIES)
    note_first_archives(db)


@migrations()
def own_columns(db: Database) -> None:
    db.execute(
        "CREATE TABLE own_columns (serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, label TEXT NOT NULL,"
        " kind TEXT NOT NULL, choices TEXT NOT NULL)"
    )


@migrations()
def working_together(db: Database) -> None:
    _run(db, _WORKING_TOGETHER)
    make_way_for_the_catalogue(db)


@migrations()
def saved_views(db: Database) -> None:
    db.execute("CREATE TABLE saved_views (name TEXT PRIMARY KEY, view TEXT NOT NULL)")


@migrations()
def playbooks(db: Database) -> None:
    """A starter that was chosen and never edited has no text."""
    db.execute("CREATE TABLE playbooks (name TEXT PRIMARY KEY, text TEXT NOT NULL, is_chosen INTEGER NOT NULL)")


@migrations()
def quoted_words(db: Database) -> None:
    db.execute("ALTER TABLE grounds ADD COLUMN words BLOB")  # of a found answer; NULL where they were not kept


@migrations()
def kept_questions(db: Database) -> None:
    db.execute("ALTER TABLE taught_fields ADD COLUMN value_type TEXT NOT NULL DEFAULT 'flag'")
    db.execute("ALTER TABLE taught_fields ADD COLUMN is_asked INTEGER NOT NULL DEFAULT 0")
    # What was found for a kept question goes when its contract is read again.
    db.execute(
        "CREATE TABLE findings (serial INTEGER NOT NULL REFERENCES taught_prose ON DELETE CASCADE,"
        " question TEXT NOT NULL, findings BLOB NOT NULL, PRIMARY KEY (serial, question))"
    )
