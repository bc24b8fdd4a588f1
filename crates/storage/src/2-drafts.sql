-- Each version of each draft in the studio. Its text is JSON, and `saved` is in milliseconds since 1970.
CREATE TABLE drafts (
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    saved INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (id, version)
);
