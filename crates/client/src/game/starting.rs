//! The ways in which a game comes to be live: dealt here, or taken up again.

use tilefall_referee::{Denial, GameStart, Reply, Table};
use tilefall_rules::{Millis, Record, Replay};
use tilefall_stage::{Counts, Cue, Stage};

use super::authority::{self, Authority};
use super::battle::LiveBattle;
use super::exercise::Exercise;
use super::ghost::GhostSlot;
use super::live::{BEAT, Ending, GamePhase, LiveGame, Redo};
use super::pace::Pace;
use super::plan::{Arrival, Plan, Purpose, Source};
use super::seat::Seat;
use super::services::Services;
use crate::notice::Notice;

/// The countdown before a race.
const BEATS: u64 = 3;

impl LiveGame {
    /// Deals a game here. The error is what to tell the player.
    pub(crate) fn deal(mut plan: Plan, services: &mut Services) -> Result<Self, Notice> {
        let arrival = if matches!(plan.source, Source::Branch(..)) {
            Arrival::Continued
        } else {
            Arrival::New
        };
        plan.adapt(&services.library);
        let series = plan.series;
        let terms = plan.terms.clone();
        let table = match &mut plan.source {
            Source::New(requests) => {
                for request in requests.iter_mut() {
                    request.handling = services.settings.handling();
                }
                let replays = services
                    .referee
                    .deal(requests.clone(), services.now.unix_seconds);
                let marked = |replay: Replay| {
                    let id = replay.id().map(|id| series.mark(id));
                    let started_at = replay.started_at().map(String::from);
                    replay.labelled(id, started_at)
                };
                replays.and_then(|replays| {
                    Table::on_terms(replays.into_iter().map(marked).collect(), terms)
                })
            }
            Source::Branch(replay, moves) => authority::branch(replay, *moves, services),
            Source::Ranked(_) | Source::Room => Err(Denial::NoGame),
        };
        let game = Self::at_table(plan, table.map_err(Notice::Denied)?, arrival, services)?;
        game.stash(services);
        Ok(game)
    }

    /// Plays on in a saved game. Its name becomes its id, so that it is saved where it came from.
    pub(crate) fn resume(
        name: &str,
        replay: &Replay,
        arrival: Arrival,
        ghost: Option<String>,
        services: &mut Services,
    ) -> Result<Self, Notice> {
        let plan = Plan::from_replay(replay).ok_or(Notice::CannotContinue)?;
        let plan = Plan { ghost, ..plan };
        let started_at = replay.started_at().map(String::from);
        let replay = replay.clone().labelled(Some(name.into()), started_at);
        let table = Table::resume(replay).map_err(Notice::Denied)?;
        Self::at_table(plan, table, arrival, services)
    }

    fn at_table(
        plan: Plan,
        table: Table,
        arrival: Arrival,
        services: &mut Services,
    ) -> Result<Self, Notice> {
        let starts: Vec<GameStart> = (0..table.seats()).map(|seat| table.start(seat)).collect();
        let terms = table.battle().map(|battle| battle.terms().to_vec());
        let mut game = Self::new(plan, Authority::Local(table), &starts, services)?;
        game.battle = terms.and_then(|terms| LiveBattle::new(&game.seats, terms));
        game.credit_knockouts();
        game.tend_battle(services.now.steady);
        game.arrive(arrival, services);
        Ok(game)
    }

    /// It stands still until it [arrives](Self::arrive).
    pub(super) fn new(
        plan: Plan,
        authority: Authority,
        starts: &[GameStart],
        services: &mut Services,
    ) -> Result<Self, Notice> {
        let mut seats = Vec::new();
        for (start, &player) in starts.iter().zip(&plan.players) {
            seats.push(Seat::new(start, player).map_err(Notice::Unreadable)?);
        }
        let mut exercise = None;
        if let Purpose::Mistake { key, retry, answer } = plan.purpose.clone() {
            seats[0].stage =
                Stage::new(retry.rules.clone(), retry.before.clone(), Counts::default());
            exercise = Some(Exercise::new(key, *retry, answer));
        }
        seats[0].shown_tally = exercise
            .as_ref()
            .map(|exercise| exercise.before().tally.clone());
        Ok(Self {
            ghost: GhostSlot::load(plan.ghost.as_deref(), services),
            plan,
            authority,
            seats,
            battle: None,
            phase: GamePhase::Paused,
            redo: Redo::default(),
            hint: None,
            exercise,
            replay: None,
            last_turn: Vec::new(),
            pace: Pace::default(),
            run_figures: None,
            server: None,
            unsaved_since: None,
            updated_at: services.now.steady,
            due: None,
        })
    }

    pub(super) fn arrive(&mut self, arrival: Arrival, services: &mut Services) {
        if let Some(table) = self.authority.table() {
            if let Reply::Record(replay, _) = table.record(0) {
                self.replay = Some(replay.into());
            }
            if table.is_over() {
                let verdict = table.verdict(0);
                self.phase = GamePhase::Over(Ending { at: None, verdict });
                return self.update_run_figures();
            }
            for (id, seat) in self.seats.iter_mut().enumerate() {
                for attack in table.owed(id) {
                    seat.input(attack, services);
                }
            }
        }

        let stage = self.stage();
        let rules = stage.rules();
        let has_rival = self.is_match() || self.plan.ghost.is_some();
        let is_race = rules.record() == Record::Time || rules.time_limit().is_some() || has_rival;
        let is_joined_midway = self.is_online() && stage.visible().progress.time > Millis::ZERO;
        let counts_down = rules.is_timed()
            && (is_race || arrival == Arrival::Continued)
            && !is_joined_midway
            && self.exercise.is_none();
        if arrival != Arrival::Restored {
            let beats = if counts_down { BEATS } else { 0 };
            self.phase = GamePhase::Countdown(services.now.steady + Millis(beats * BEAT.0));
            if counts_down {
                services.queue.play(Cue::Beat);
            }
        }
        self.update(services);
    }
}
