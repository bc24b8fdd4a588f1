-- One row.
CREATE TABLE club (organiser TEXT NOT NULL, uptime INTEGER NOT NULL);

-- A game's record is its opening followed by its entries. Its card is JSON.
CREATE TABLE games (id TEXT PRIMARY KEY, card TEXT NOT NULL);
CREATE TABLE openings (game TEXT PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
CREATE TABLE entries (
    game TEXT NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

-- The reply to each request that carried an id, for when it comes again.
CREATE TABLE receipts (
    game TEXT NOT NULL REFERENCES games,
    request TEXT NOT NULL,
    reply TEXT NOT NULL,
    PRIMARY KEY (game, request)
) WITHOUT ROWID;

-- The club's own scripts and input files.
CREATE TABLE sources (
    format TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (format, name)
);
