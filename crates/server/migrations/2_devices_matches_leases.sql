-- A released migration is never edited: its checksum is in every database.
-- What SQL cannot work out for older rows is filled in by src/store/upgrade.rs.

-- Names with one look are one name. Older twins keep theirs, and are numbered.
ALTER TABLE players ADD COLUMN look TEXT;
ALTER TABLE players ADD COLUMN twin BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX players_by_look ON players (look, twin);

CREATE TABLE devices (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    token_hash TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    added_at BIGINT NOT NULL
);
CREATE INDEX devices_by_player ON devices (player);
INSERT INTO devices SELECT id, id, token_hash, '', 0 FROM players;
-- SQLite cannot drop a unique column, so this one now only repeats the id.
UPDATE players SET token_hash = id;

CREATE TABLE device_codes (
    player TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    code_hash TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);

-- Devices that have just lost their account. Every server closes their connections.
CREATE TABLE sign_outs (
    device TEXT PRIMARY KEY,
    signed_out_at BIGINT NOT NULL
);

-- A kind is 'ranked', 'match' or 'shared'. A match counts against no player's storage.
ALTER TABLE replays ADD COLUMN kind TEXT;
ALTER TABLE replays ADD COLUMN game TEXT NOT NULL DEFAULT '';
ALTER TABLE replays ADD COLUMN mode TEXT NOT NULL DEFAULT '';
ALTER TABLE replays ADD COLUMN stored_at BIGINT NOT NULL DEFAULT 0;
-- 1 for a ranked game that was given up. Unless it is a best, it goes when room is needed.
ALTER TABLE replays ADD COLUMN is_given_up BIGINT NOT NULL DEFAULT 0;
CREATE INDEX replays_to_upgrade ON replays (id) WHERE kind IS NULL;
DROP INDEX replays_by_player;
CREATE INDEX replays_by_player ON replays (player, stored_at, id);

-- Every result that could be an entry, so that the next best returns when one is removed.
CREATE TABLE results (
    board TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    standing BIGINT NOT NULL,
    score BIGINT NOT NULL,
    time_ms BIGINT NOT NULL,
    replay TEXT PRIMARY KEY REFERENCES replays (id) ON DELETE CASCADE
);
CREATE INDEX results_in_order ON results (player, board, standing, replay);
INSERT INTO results SELECT board, player, standing, score, time_ms, replay FROM entries;

-- A row for each seat of each match. The winner has rank 1, and so have all who drew.
CREATE TABLE match_results (
    replay TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    -- NULL once the player has been removed.
    player TEXT REFERENCES players (id) ON DELETE SET NULL,
    game TEXT NOT NULL,
    rank BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    PRIMARY KEY (replay, seat)
);
CREATE INDEX match_results_by_player ON match_results (player, ended_at, replay);

ALTER TABLE attempts ADD COLUMN game_id TEXT;
-- 1 while a real-time daily game runs. If its server goes first, the attempt is given back.
ALTER TABLE attempts ADD COLUMN is_in_play BIGINT NOT NULL DEFAULT 0;

-- The running servers. Times here and in `places` are in milliseconds, and all others in seconds.
CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    -- All its leases end at this time, unless it renews them.
    alive_until BIGINT NOT NULL,
    -- Its listed rooms, as JSON.
    rooms TEXT NOT NULL
);

-- The lease on each room, and on each player's ranked play.
CREATE TABLE places (
    id TEXT PRIMARY KEY,
    -- NULL while it waits for a server to take it over.
    server TEXT,
    -- It grows with each new owner, and a write that shows an older one is refused.
    fence BIGINT NOT NULL,
    -- What it is made from, as JSON.
    setup TEXT NOT NULL,
    -- Its state as a stopping server left it, as JSON.
    handover TEXT,
    touched_at BIGINT NOT NULL
);
