-- Version 1 of the station's database. docs/formats.md describes it.

CREATE TABLE attempts (
    cycle INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,            -- a UUID, unique among all stations
    time TEXT NOT NULL,          -- ISO 8601, with the station's offset from UTC
    epoch REAL NOT NULL,         -- the same moment in seconds since 1970
    kind TEXT NOT NULL,          -- unit, reference or refused
    origin TEXT NOT NULL,        -- microphone, file or demo
    device TEXT NOT NULL,
    channel INTEGER NOT NULL,
    rate INTEGER NOT NULL,
    station TEXT NOT NULL,
    operator TEXT NOT NULL,
    serial TEXT NOT NULL,
    serial_key TEXT NOT NULL,    -- the serial without letter case
    number INTEGER NOT NULL,     -- 1 for a unit's first attempt
    product INTEGER NOT NULL,
    product_name TEXT NOT NULL,
    model TEXT NOT NULL,         -- the model file's sha256 field
    provisional INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    score REAL,
    level_db REAL,
    code TEXT,                   -- of the first reason
    set_aside INTEGER NOT NULL
);
CREATE INDEX attempts_by_serial ON attempts (serial_key);
-- These three hold every column that their queries read, so that no scan touches the table:
-- the day's counts, a search of the history, and a product's report.
CREATE INDEX attempts_by_time ON attempts (origin, epoch, product, kind, verdict, set_aside);
CREATE INDEX attempts_in_order ON attempts (origin, cycle, kind, verdict, epoch);
CREATE INDEX attempts_by_product ON attempts (
    origin, product, cycle, kind, verdict, epoch, number, set_aside, score, level_db, code,
    provisional, model
);

-- Apart from the attempts, which reports scan, since a reason's plot is kilobytes long.
CREATE TABLE inspections (cycle INTEGER PRIMARY KEY REFERENCES attempts, json TEXT NOT NULL);

CREATE TABLE audio (
    cycle INTEGER PRIMARY KEY REFERENCES attempts,
    path TEXT NOT NULL,          -- inside the audio folder
    bytes INTEGER NOT NULL,
    bytes_before INTEGER NOT NULL  -- a running total, so that retention needs no sum
);

CREATE TABLE overrules (
    id INTEGER PRIMARY KEY,
    cycle INTEGER NOT NULL REFERENCES attempts,
    time TEXT NOT NULL,
    engineer TEXT NOT NULL,
    verdict TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX overrules_by_cycle ON overrules (cycle);

-- An engineer allowed a new test of the unit whose last attempt this was.
CREATE TABLE permits (cycle INTEGER PRIMARY KEY REFERENCES attempts);

CREATE TABLE products (number INTEGER PRIMARY KEY, json TEXT NOT NULL);

CREATE TABLE releases (
    product INTEGER NOT NULL REFERENCES products,
    version INTEGER NOT NULL,
    model TEXT NOT NULL,
    provisional INTEGER NOT NULL,
    time TEXT NOT NULL,
    engineer TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (product, version)
);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    who TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
);

-- The PIN's hash, the state of each reference check, and how far results have been sent.
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TRIGGER attempts_stand BEFORE UPDATE ON attempts
BEGIN SELECT RAISE(ABORT, 'an attempt is never changed'); END;
CREATE TRIGGER attempts_stay BEFORE DELETE ON attempts
BEGIN SELECT RAISE(ABORT, 'an attempt is never deleted'); END;
CREATE TRIGGER audit_stands BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit trail is never changed'); END;
CREATE TRIGGER audit_stays BEFORE DELETE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit trail is never deleted'); END;
