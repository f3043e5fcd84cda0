//! The tabs of a tournament.

use tilefall_locale::Text;
use tilefall_protocol::{Competitor, Tie, Tournament, TournamentGame, TournamentKind};
use tilefall_ui::{
    Element, Font, Gap, Length, TableRow, Tone, column, heading, item, list, row, scroll, status,
    table,
};

use crate::env::Env;
use crate::location::TournamentTab;

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Tab(TournamentTab),
    Enrol(bool),
    Start,
    CopyLink,
    Profile(String),
    Spectate(String),
    Watch(String),
}

fn empty<'a>(id: &str, env: Env<'_>) -> Element<'a, Message> {
    status(env.text.get(id)).tone(Tone::Muted)
}

fn competitor_row<'a>(
    line: &Competitor,
    tournament: &Tournament,
    env: Env<'_>,
) -> Element<'a, Message> {
    let text = env.text;
    let mut figures = Vec::new();
    if tournament
        .playing
        .iter()
        .any(|game| game.players.contains(&line.name))
    {
        figures.push(text.get("in-match"));
    } else if line.is_out {
        figures.push(text.get("is-out"));
    } else if line.is_paused {
        figures.push(text.get("on-break"));
    }
    figures.push(format!("{}–{}", line.wins, line.losses));
    if tournament.summary.plan.kind == TournamentKind::Arena {
        figures.push(text.count("points-count", line.points));
    }
    let title = format!("{}. {}", line.rank, line.name);
    let row = item(
        title,
        String::new(),
        figures.join(" · "),
        Message::Profile(line.name.clone()),
    );
    if env.client.connection().name() == Some(&line.name) {
        return row.tone(Tone::Accent);
    }
    row
}

pub(super) fn standings<'a>(tournament: &'a Tournament, env: Env<'a>) -> Element<'a, Message> {
    let lines = &tournament.standings;
    if lines.is_empty() {
        return empty("no-entrants", env);
    }
    let row = move |index: usize| competitor_row(&lines[index], tournament, env);
    list(
        env.text.get("standings"),
        lines.len(),
        Length::new(2.0, 1),
        row,
    )
}

fn round_name(round: usize, rounds: usize, text: &Text) -> String {
    match rounds - round {
        1 => text.get("final"),
        2 => text.get("semi-finals"),
        _ => text.count("round-number", round + 1),
    }
}

fn tie_view<'a>(tie: &Tie, text: &Text) -> Element<'a, Message> {
    let line = |side: usize| {
        let has_won = tie.winner == Some(side);
        let label = match &tie.players[side] {
            Some(name) => name.clone(),
            None if tie.winner.is_some() => text.get("bye"),
            None => "…".into(),
        };
        let value = match (tie.players.contains(&None), tie.is_walkover, has_won) {
            (true, ..) | (_, true, false) => String::new(),
            (_, true, true) => text.get("walkover"),
            (_, false, true) => format!("{} {}", text.get("result-won"), tie.wins[side]),
            (_, false, false) => tie.wins[side].to_string(),
        };
        TableRow {
            label,
            values: vec![value],
        }
    };
    let panel = column().padding(Gap::Medium, Gap::Small).on_panel();
    panel.push(table(text.get("bracket"), None, vec![line(0), line(1)]))
}

/// The latest round that has players comes first. Two ties whose winners will meet stand side
/// by side, if the screen is wide enough.
pub(super) fn bracket<'a>(tournament: &Tournament, env: Env<'_>) -> Element<'a, Message> {
    let rounds = &tournament.bracket;
    if rounds.is_empty() {
        return empty("no-bracket", env);
    }
    let across = if env.scene().is_portrait() { 1 } else { 2 };
    let mut parts = column().gap(Gap::Small);
    for (number, round) in rounds.iter().enumerate().rev() {
        if round.iter().all(|tie| tie.players == [None, None]) {
            continue;
        }
        parts = parts.push(heading(round_name(number, rounds.len(), env.text)).font(Font::STRONG));
        for neighbours in round.chunks(across) {
            let ties = neighbours.iter().map(|tie| tie_view(tie, env.text).fill());
            let pair = row().gap(Gap::Small).extend(ties);
            parts = parts.push(column().padding(Gap::None, Gap::Small).push(pair));
        }
    }
    scroll(parts)
}

pub(super) fn matches<'a>(tournament: &Tournament, env: Env<'_>) -> Element<'a, Message> {
    let title = |game: &TournamentGame| game.players.join(" – ");
    let mut rows = Vec::new();
    for game in &tournament.playing {
        let watch = Message::Spectate(game.replay.clone());
        rows.push(
            item(
                title(game),
                String::new(),
                env.text.get("watch-live"),
                watch,
            )
            .tone(Tone::Accent),
        );
    }
    for game in &tournament.games {
        let score = match game.winner {
            Some(0) => "1–0",
            Some(_) => "0–1",
            None => "=",
        };
        rows.push(item(
            title(game),
            String::new(),
            score.into(),
            Message::Watch(game.replay.clone()),
        ));
    }
    if rows.is_empty() {
        return empty("no-matches", env);
    }
    scroll(column().gap(Gap::Small).extend(rows))
}
