//! How a tournament is described.

use tilefall_locale::Text;
use tilefall_protocol::{TournamentKind, TournamentPlan, TournamentStatus, TournamentSummary};
use tilefall_rules::Millis;

pub(super) fn kind_id(kind: TournamentKind) -> &'static str {
    match kind {
        TournamentKind::Arena => "arena",
        TournamentKind::Knockout => "knockout",
    }
}

pub(super) fn plan_line(plan: &TournamentPlan, text: &Text) -> String {
    let mut parts = vec![
        text.get(kind_id(plan.kind)),
        text.title(plan.game, &plan.mode),
    ];
    match plan.kind {
        TournamentKind::Arena => parts.push(text.count("minutes-count", plan.minutes)),
        TournamentKind::Knockout if plan.first_to > 1 => {
            parts.push(text.count("first-to", plan.first_to));
        }
        TournamentKind::Knockout => {}
    }
    if plan.is_rated {
        parts.push(text.get("rated"));
    }
    parts.join(" · ")
}

/// How far it has come at a time on the server's clock.
pub(super) fn status_line(summary: &TournamentSummary, now: u64, text: &Text) -> String {
    let until = |id, then: u64| {
        let time = text.time(Millis(1000 * then.saturating_sub(now)), 0);
        text.with(id, [("time", time.into())])
    };
    match (summary.status, &summary.leader) {
        (TournamentStatus::Waiting, _) => until("begins-in", summary.starts_at),
        (TournamentStatus::Running, _) if summary.plan.kind == TournamentKind::Knockout => {
            text.get("under-way")
        }
        (TournamentStatus::Running, _) if now >= summary.ends_at => text.get("last-matches"),
        (TournamentStatus::Running, _) => until("ends-in", summary.ends_at),
        (TournamentStatus::Finished, Some(name)) => {
            text.with("winner", [("name", name.as_str().into())])
        }
        (TournamentStatus::Finished, None) => text.get("tournament-over"),
    }
}
