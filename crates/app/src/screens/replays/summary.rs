//! A saved game in words: what it was, who played, and how it ended.

use tilefall_client::Entry;
use tilefall_import::GameName;
use tilefall_referee::Verdict;

use crate::env::Env;
use crate::parts::entry_title;
use crate::parts::side_names;

pub(super) struct Summary {
    pub(super) title: String,
    pub(super) detail: String,
    /// Its time or score, or for a match who has the point.
    pub(super) result: String,
}

impl Summary {
    pub(super) fn of(entry: &Entry, env: Env<'_>) -> Self {
        let text = env.text;
        let mut title = entry_title(entry, text);
        let mut details = Vec::new();
        let result;
        if let Some(opponent) = &entry.opponent
            && let Some(players) = opponent.players
        {
            details.push(title);
            details.push(env.age(entry.played));
            title = text.count("battle-of", players);
            result = opponent
                .placing
                .map_or_else(String::new, |placing| format!("{placing}/{players}"));
        } else if let Some(opponent) = &entry.opponent {
            let mut names = side_names(&[entry.player.as_deref(), opponent.name.as_deref()], text);
            title = names.join(" – ");
            let mut wins =
                |side: usize| text.with("winner", [("name", names.swap_remove(side).into())]);
            let (score, outcome) = match opponent.verdict {
                Some(Verdict::Won) => ("1–0", Some(wins(0))),
                Some(Verdict::Lost) => ("0–1", Some(wins(1))),
                Some(Verdict::Draw) => ("=", Some(text.get("draw"))),
                None => ("", None),
            };
            result = score.to_owned();
            if let Some(name) = GameName::parse(&entry.name) {
                details.push(text.count("round-number", name.round));
            }
            details.extend(outcome);
            details.push(text.game(entry.game));
            details.push(env.age(entry.played));
        } else {
            let record = entry.record.shown_for(&entry.progress);
            result = text.result(record, &entry.progress);
            details.extend(entry.player.as_deref().map(|name| text.player_name(name)));
            details.push(env.age(entry.played));
            if !record.is_a_time() {
                details.push(text.time(entry.progress.time, 0));
            }
            if !entry.ranked && entry.player.is_none() && !entry.is_imported {
                details.push(text.get("unranked"));
            }
        }
        if entry.is_imported {
            details.push(text.get("imported-mark"));
        } else if !entry.is_over() {
            details.push(text.get("unfinished"));
        }
        let detail = details.join(" · ");
        Self {
            title,
            detail,
            result,
        }
    }
}
