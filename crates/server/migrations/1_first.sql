-- A released migration is never edited: its checksum is in every database.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    token_hash TEXT NOT NULL UNIQUE,
    stored_bytes BIGINT NOT NULL
);

CREATE TABLE replays (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    -- The other player of a match, whose name is in it too.
    opponent TEXT REFERENCES players (id) ON DELETE CASCADE,
    opens_at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX replays_by_player ON replays (player);
CREATE INDEX replays_by_opponent ON replays (opponent);

-- Each player's best on each board. A lower standing is better.
CREATE TABLE entries (
    board TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    standing BIGINT NOT NULL,
    score BIGINT NOT NULL,
    time_ms BIGINT NOT NULL,
    replay TEXT NOT NULL UNIQUE REFERENCES replays (id) ON DELETE CASCADE,
    PRIMARY KEY (player, board)
);
CREATE INDEX entries_in_order ON entries (board, standing, replay);

-- Games that have been begun: a daily attempt, or with a body a game of Lines that waits.
CREATE TABLE attempts (
    board TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    body TEXT,
    PRIMARY KEY (player, board)
);

CREATE TABLE site (
    id INTEGER PRIMARY KEY,
    -- The daily seeds are made from it.
    secret TEXT NOT NULL,
    stored_bytes BIGINT NOT NULL
);
