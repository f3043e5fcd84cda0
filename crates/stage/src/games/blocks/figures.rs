//! What is counted and called out in Blocks.

use tilefall_locale::Text;
use tilefall_rules::blocks::{Goal, Measure};
use tilefall_rules::{Clear, Record, Rules, Spin, Tally, Visible, blocks};

use crate::callouts::{CalloutLine, GOLD, PLAIN, RARE, STREAK, SURGE};
use crate::games::blocks::feats::QUAD;
use crate::games::blocks::skin::has_nes_timing;
use crate::look::Look;
use crate::state::StageState;
use crate::stats::Stat;

pub(super) fn tally(visible: &Visible) -> blocks::Tally {
    match visible.tally {
        Tally::Blocks(tally) => tally,
        _ => blocks::Tally::default(),
    }
}

pub(super) fn stats(state: &StageState, look: &Look) -> Vec<Stat> {
    let Some(rules) = state.rules.blocks() else {
        return Vec::new();
    };
    let text = &look.text;
    let tally = tally(&state.visible);
    let progress = state.visible.progress;
    let mut stats = Vec::new();
    match state.rules.record() {
        Record::Time => {}
        Record::Survival => stats.push(Stat::number("incoming", tally.incoming, text)),
        Record::Moves => stats.push(Stat::number("pieces", progress.moves, text)),
        _ => stats.push(Stat::number("score", progress.score, text)),
    }
    if rules.dig_rows().is_some() {
        stats.push(Stat::number("garbage-left", tally.rows_to_dig, text));
    } else if let Some(goal) = rules.goal_lines() {
        stats.push(Stat::new("lines", format!("{}/{goal}", tally.lines)));
    } else {
        stats.push(Stat::number("lines", tally.lines, text));
    }
    if rules.has_levels() {
        stats.push(Stat::number("level", tally.level, text));
    }
    if let Some(clock) = state.clock(look) {
        let time = state.shown_time(look);
        stats.push(clock);
        stats.push(Stat::per_second(
            "pieces-a-second",
            progress.moves,
            time,
            text,
        ));
    } else {
        stats.push(Stat::number("pieces", progress.moves, text));
        stats.push(Stat::number("attack", tally.attack, text));
        if let Some(faults) = state.counts.faults {
            stats.push(Stat::number("finesse-faults", faults, text));
        }
    }
    stats
}

pub(super) fn results(state: &StageState, text: &Text) -> Vec<Stat> {
    let tally = tally(&state.visible);
    let progress = state.visible.progress;
    let counts = state.counts;
    let mut results = vec![
        Stat::number("score", progress.score, text),
        Stat::new("time", text.time(progress.time, 3)),
        Stat::number("lines", tally.lines, text),
        Stat::number("pieces", progress.moves, text),
        Stat::per_second("pieces-a-second", progress.moves, progress.time, text),
        Stat::number("quads", counts.quads, text),
    ];
    if has_nes_timing(&state.rules) {
        results.push(Stat::number("level", tally.level, text));
        return results;
    }
    let time = progress.time;
    results.push(Stat::per_minute(
        "attack-a-minute",
        tally.attack,
        time,
        text,
    ));
    if state.rules.takes_attacks() {
        let dug = tally.garbage_cleared;
        results.push(Stat::versus_score(tally.attack, dug, time, text));
    }
    let spins = if has_all_spins(&state.rules) {
        "all-spins"
    } else {
        "spins"
    };
    results.extend([
        Stat::number(spins, counts.spins, text),
        Stat::number("best-combo", counts.best_combo, text),
        Stat::number("perfect-clears", counts.empty_boards, text),
    ]);
    if let Some(faults) = counts.faults {
        results.push(Stat::number("finesse-faults", faults, text));
    }
    results
}

fn has_all_spins(rules: &Rules) -> bool {
    rules.blocks().is_some_and(blocks::Rules::has_all_spins)
}

pub(super) fn call_out(clear: &Clear, rules: &Rules) -> Vec<CalloutLine> {
    let mut lines = Vec::new();
    if clear.back_to_back {
        lines.push(CalloutLine::small("back-to-back", GOLD));
    }
    if clear.surge > 0 {
        lines.push(CalloutLine::small("surge", SURGE).counting(clear.surge));
    }
    match clear.spin {
        Some(Spin::Mini) if has_all_spins(rules) => {
            lines.push(CalloutLine::large("spin-any", RARE));
        }
        Some(Spin::Mini) => lines.push(CalloutLine::large("spin-mini", RARE)),
        Some(_) => lines.push(CalloutLine::large("spin-full", RARE)),
        None => {}
    }
    if clear.lines > 0 {
        let message = match clear.lines {
            1 => "clear-1",
            2 => "clear-2",
            3 => "clear-3",
            4 => "clear-4",
            _ => "clear-many",
        };
        let colour = if clear.spin.is_some() { RARE } else { PLAIN };
        let rank = match clear.spin {
            Some(_) => clear.lines + 1,
            None if clear.lines >= QUAD => clear.lines,
            None => 0,
        };
        let line = CalloutLine::large(message, colour).counting(clear.lines);
        lines.push(line.grown(rank));
    }
    if clear.combo > 0 {
        let line = CalloutLine::small("combo", STREAK).counting(clear.combo);
        lines.push(line.grown(clear.combo / 2));
    }
    if clear.perfect {
        lines.push(CalloutLine::small("perfect-clear", GOLD).with_banner());
    }
    lines
}

pub(super) fn goal_words(goal: Goal, text: &Text) -> String {
    let message = match goal.measure {
        Measure::TSpin => "goal-t-spin",
        Measure::LinesAtOnce => "goal-lines-at-once",
        Measure::Lines => "goal-lines",
        Measure::Garbage => "goal-garbage",
        Measure::Combo => "goal-combo",
        Measure::Survive => "goal-survive",
        _ => "goal-perfect-clear",
    };
    text.count(message, goal.count)
}
