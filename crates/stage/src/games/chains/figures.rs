//! What is counted, called out and asked for in Chains.

use tilefall_locale::Text;
use tilefall_rules::chains::{Goal, Measure, Puyos};
use tilefall_rules::{Event, Tally, Visible, chains};

use crate::callouts::{CalloutLine, GOLD, chain_colour};
use crate::games::chains::skin;
use crate::look::Look;
use crate::state::StageState;
use crate::stats::Stat;

pub(super) fn tally(visible: &Visible) -> chains::Tally {
    match visible.tally {
        Tally::Chains(tally) => tally,
        _ => chains::Tally::default(),
    }
}

pub(super) fn stats(state: &StageState, look: &Look) -> Vec<Stat> {
    let text = &look.text;
    let tally = tally(&state.visible);
    let progress = state.visible.progress;
    let mut stats = vec![
        Stat::number("score", progress.score, text),
        Stat::number("longest-chain", tally.max_chain, text),
    ];
    stats.extend(state.clock(look));
    if state.rules.chains().is_some_and(chains::Rules::has_levels) {
        stats.push(Stat::number("level", tally.level, text));
    }
    stats.push(Stat::number("pairs", progress.moves, text));
    stats
}

pub(super) fn results(state: &StageState, text: &Text) -> Vec<Stat> {
    let tally = tally(&state.visible);
    let progress = state.visible.progress;
    vec![
        Stat::number("score", progress.score, text),
        Stat::new("time", text.time(progress.time, 3)),
        Stat::number("longest-chain", tally.max_chain, text),
        Stat::number("best-chain", tally.best_chain_score, text),
        Stat::number("pairs", progress.moves, text),
        Stat::per_second("pairs-a-second", progress.moves, progress.time, text),
        Stat::per_minute("attack-a-minute", tally.attack, progress.time, text),
        Stat::number("all-clears", state.counts.empty_boards, text),
    ]
}

pub(super) fn call_out(event: &Event) -> Option<Vec<CalloutLine>> {
    match event {
        Event::Popped(pop) => {
            let mut lines = Vec::new();
            if pop.chain > 1 {
                let line = CalloutLine::large("chain", chain_colour(pop.chain));
                lines.push(line.counting(pop.chain).grown(pop.chain / 2));
            }
            lines.extend(CalloutLine::points(pop.points));
            Some(lines)
        }
        Event::AllClear => Some(vec![CalloutLine::large("all-clear", GOLD).with_banner()]),
        _ => None,
    }
}

pub(super) fn goal_words(goal: Goal, text: &Text) -> String {
    let message = match goal.measure {
        Measure::Counter => return text.count("goal-counter", goal.count),
        Measure::Colours => "goal-colours",
        Measure::Puyos => "goal-puyos",
        Measure::Chain => "goal-chain",
        Measure::ChainAndClear => "goal-chain-and-clear",
        Measure::ColoursAtOnce => "goal-colours-at-once",
        Measure::PuyosAtOnce => "goal-puyos-at-once",
        Measure::GroupsAtOnce => "goal-groups-at-once",
        Measure::GroupSize => "goal-group-size",
        _ => "goal-clear",
    };
    let or_more = if goal.or_more { "+" } else { "" };
    let words = text.count(message, format!("{}{or_more}", goal.count));
    match goal.of {
        Puyos::Only(tile) => format!("{words} ({})", skin::name(tile, text)),
        Puyos::Coloured => format!("{words} ({})", text.get("puyos-coloured")),
        _ => words,
    }
}
