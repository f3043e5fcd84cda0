//! One game of bots at a referee's table. Its clock stands still while a bot thinks.

use anyhow::bail;
use tilefall_bots::{Pilot, PilotStep};
use tilefall_native::{Bot, BotRunner, Effort};
use tilefall_referee::{Reply, Request, SeatId, Table};
use tilefall_rules::{Assist, Input, Millis, Replay, Report, Setup, Visible, limits};

/// All that decides how one game goes.
pub(super) struct GamePlan<'a> {
    pub(super) setup: Setup,
    pub(super) bots: &'a [Bot],
    /// The bot that acts first when both are due at once.
    pub(super) first: SeatId,
    pub(super) effort: Effort,
    pub(super) move_limit: u32,
}

pub(super) struct PlayedGame {
    pub(super) replay: Replay,
    pub(super) report: Report,
    /// The failure of each bot that had to resign.
    pub(super) forfeits: Vec<anyhow::Error>,
}

/// A bot in its seat.
struct Contestant {
    seat: SeatId,
    pilot: Pilot,
    runner: BotRunner,
    failures: Vec<anyhow::Error>,
}

impl Contestant {
    /// When the bot or its game next has something to do.
    fn next_due(&self, table: &Table, now: Millis) -> Option<Millis> {
        let game = table.game(self.seat);
        // A match is decided only once the other game has run past this one's end.
        let just_ended = game.progress().is_over().then_some(now);
        let times = [self.pilot.due(), game.next_change(), just_ended];
        times.into_iter().flatten().min()
    }
}

/// Why a bot has stopped acting for the moment.
#[derive(PartialEq)]
enum Stop {
    Waiting,
    MoveLimit,
}

/// Makes a request, and has the receiver timestamp at once any attack that comes of it.
fn send(table: &mut Table, seat: SeatId, request: &Request, now: Millis) {
    for delivery in table.handle(seat, request) {
        if let Reply::Incoming(attack) = delivery.reply {
            send(table, delivery.seat, &Request::Input(now, attack), now);
        }
    }
}

impl GamePlan<'_> {
    fn table(&self) -> anyhow::Result<Table> {
        let mut replays = Vec::new();
        for bot in self.bots {
            // With its prefix, the name must fit the limit of 24 characters.
            let name = format!("bot:{:.20}", bot.name());
            let mut replay = Replay::new(self.setup.clone()).played_by(&name)?;
            replay.add_assist(Assist::Seed);
            replays.push(replay);
        }
        Ok(Table::new(replays)?)
    }

    /// The bots in the order in which they act.
    fn contestants(&self) -> Vec<Contestant> {
        let mut contestants = Vec::new();
        for (seat, bot) in self.bots.iter().enumerate() {
            contestants.push(Contestant {
                seat,
                pilot: Pilot::new(bot.config()),
                runner: BotRunner::new(bot.clone(), self.effort),
                failures: Vec::new(),
            });
        }
        contestants.rotate_left(self.first);
        contestants
    }

    /// The last move's clears and chains are played out before the limit ends a game.
    fn has_reached_move_limit(&self, visible: &Visible) -> bool {
        let is_real_time = self.setup.rules().game().is_real_time();
        let awaits_move = visible.falling.is_some() || !is_real_time;
        awaits_move && visible.progress.moves >= self.move_limit
    }

    /// Lets a bot do all that it is going to do at this moment.
    fn act(&self, contestant: &mut Contestant, table: &mut Table, now: Millis) -> Stop {
        let seat = contestant.seat;
        loop {
            let visible = table.game(seat).visible();
            if self.has_reached_move_limit(&visible) {
                return Stop::MoveLimit;
            }
            let PilotStep {
                mut inputs,
                question,
            } = contestant.pilot.act(self.setup.rules(), &visible);
            if let Some(question) = question {
                match contestant.runner.answer(question) {
                    Ok(lines) => contestant.pilot.on_answer(lines),
                    Err(error) => {
                        contestant.failures.push(anyhow::anyhow!(error));
                        inputs = vec![Input::Resign];
                    }
                }
            } else if inputs.is_empty() {
                return Stop::Waiting;
            }
            for input in inputs {
                send(table, seat, &Request::Input(now, input), now);
            }
        }
    }

    /// Plays one moment of the game, and returns the next, unless the game is to stop here.
    fn play_moment(
        &self,
        contestants: &mut [Contestant],
        table: &mut Table,
        now: Millis,
    ) -> Option<Millis> {
        for contestant in contestants.iter() {
            send(table, contestant.seat, &Request::Tick(now), now);
        }
        let mut is_at_move_limit = false;
        let mut due_times = Vec::new();
        for contestant in contestants {
            if self.act(contestant, table, now) == Stop::MoveLimit {
                is_at_move_limit = true;
            }
            due_times.push(contestant.next_due(table, now));
        }
        let next = due_times.into_iter().flatten().min()?;
        if is_at_move_limit || next >= limits::GAME_TIME {
            return None;
        }
        Some(next.max(now + Millis(1)))
    }

    pub(super) fn play(&self) -> anyhow::Result<PlayedGame> {
        let mut table = self.table()?;
        let mut contestants = self.contestants();
        let mut now = Millis::ZERO;
        while !table.is_over()
            && let Some(next) = self.play_moment(&mut contestants, &mut table, now)
        {
            now = next;
        }
        let Reply::Record(replay, _) = table.record(0) else {
            bail!("the referee kept no record")
        };
        let failures = contestants
            .into_iter()
            .flat_map(|contestant| contestant.failures);
        Ok(PlayedGame {
            report: replay.verify()?,
            replay: *replay,
            forfeits: failures.collect(),
        })
    }
}
