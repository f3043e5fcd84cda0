-- A released migration is never edited: its checksum is in every database.

-- 0 unless the host has banned the player.
ALTER TABLE players ADD COLUMN banned_at BIGINT NOT NULL DEFAULT 0;

-- Glicko-2. The rating, the deviation and the volatility are in millionths.
CREATE TABLE ratings (
    pool TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    rating BIGINT NOT NULL,
    deviation BIGINT NOT NULL,
    volatility BIGINT NOT NULL,
    games BIGINT NOT NULL,
    rated_at BIGINT NOT NULL,
    PRIMARY KEY (player, pool)
);
CREATE INDEX ratings_in_order ON ratings (pool, rating, player);
CREATE INDEX ratings_listed ON ratings (pool, rating, player) WHERE deviation <= 75000000;

-- A bot's name. Its `player` is NULL.
ALTER TABLE match_results ADD COLUMN bot TEXT;
ALTER TABLE match_results ADD COLUMN mode TEXT NOT NULL DEFAULT 'versus';
-- The rating after the match and its change, in whole points. Both are 0 if it was unrated.
ALTER TABLE match_results ADD COLUMN rating BIGINT NOT NULL DEFAULT 0;
ALTER TABLE match_results ADD COLUMN rating_change BIGINT NOT NULL DEFAULT 0;
CREATE INDEX match_results_rated ON match_results (player, game, ended_at, replay, rating)
    WHERE rating > 0;

-- It has all that a profile lists, so that no replay's body is read.
CREATE INDEX replays_shared ON replays (player, stored_at, id, game, mode) WHERE kind = 'shared';

CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    host TEXT REFERENCES players (id) ON DELETE SET NULL,
    ends_at BIGINT NOT NULL,
    -- What a list has of it, and all of it, as JSON.
    summary TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX tournaments_in_order ON tournaments (ends_at);
CREATE INDEX tournaments_by_host ON tournaments (host, ends_at);
