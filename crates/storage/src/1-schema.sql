-- One row. The room is JSON. The address and the port are those at which the club was last found.
CREATE TABLE club (
    organiser TEXT NOT NULL,
    uptime INTEGER NOT NULL DEFAULT 0,
    room TEXT NOT NULL DEFAULT '{}',
    url TEXT NOT NULL DEFAULT '',
    port INTEGER NOT NULL DEFAULT 0
);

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

-- An event is JSON, which names its games. Their results are on their own cards.
CREATE TABLE events (id TEXT PRIMARY KEY, text TEXT NOT NULL);

-- The scripts and input files that were stored through the browser.
CREATE TABLE sources (
    format TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (format, name)
);
