//! One game of bots at a referee's table. Its clock stands still while a bot thinks.

use anyhow::bail;
use tilefall_bots::{Pilot, PilotStep};
use tilefall_native::{Bot, BotRunner, Effort};
use tilefall_referee::{Delivery, Reply, Request, SeatId, Table};
use tilefall_rules::{Assist, Input, Millis, Replay, Report, Setup};

pub(super) struct Fixture<'a> {
    pub(super) setup: Setup,
    pub(super) bots: &'a [Bot],
    /// The bot that acts first when both are due at once.
    pub(super) first: SeatId,
    pub(super) effort: Effort,
    pub(super) moves: u32,
}

pub(super) struct Played {
    pub(super) replay: Replay,
    pub(super) report: Report,
    pub(super) forfeits: Vec<String>,
}

/// Makes a request, and stamps at once any attack that comes of it.
fn ask(table: &mut Table, seat: SeatId, request: &Request, now: Millis) {
    for Delivery { seat: to, reply } in table.handle(seat, request) {
        if let Reply::Incoming(attack) = reply {
            ask(table, to, &Request::Input(now, attack), now);
        }
    }
}

impl Fixture<'_> {
    fn table(&self) -> anyhow::Result<Table> {
        let replay = |bot: &Bot| {
            let name = format!("bot:{:.20}", bot.name().replace(char::is_control, "?"));
            let mut replay = Replay::new(self.setup.clone()).played_by(&name)?;
            replay.add_assist(Assist::Seed);
            anyhow::Ok(replay)
        };
        Ok(match self.bots {
            [first, second] => Table::new(vec![replay(first)?, replay(second)?])?,
            bots => Table::new(vec![replay(&bots[0])?])?,
        })
    }

    pub(super) fn play(&self) -> anyhow::Result<Played> {
        let (mut table, rules, mut forfeits) = (self.table()?, self.setup.rules(), Vec::new());
        let player = |(seat, bot): (SeatId, &Bot)| {
            (
                seat,
                Pilot::new(bot.level()),
                BotRunner::new(bot.clone(), self.effort),
            )
        };
        let mut players: Vec<_> = self.bots.iter().enumerate().map(player).collect();
        players.rotate_left(self.first);
        let mut now = Millis::ZERO;
        while !table.is_over() {
            players
                .iter()
                .for_each(|&(seat, ..)| ask(&mut table, seat, &Request::Tick(now), now));
            let (mut next, mut is_spent) = (None::<Millis>, false);
            for (seat, pilot, runner) in &mut players {
                loop {
                    let visible = table.game(*seat).visible();
                    let is_ready = visible.falling.is_some() || !rules.game().is_real_time();
                    if visible.progress.moves >= self.moves && is_ready {
                        is_spent = true;
                        break;
                    }
                    let PilotStep {
                        mut inputs,
                        question,
                    } = pilot.act(rules, &visible);
                    match question.map(|question| runner.answer(question)) {
                        Some(Ok(lines)) => pilot.on_answer(lines),
                        Some(Err(why)) => {
                            (inputs, _) = (vec![Input::Resign], forfeits.push(why.to_string()))
                        }
                        None if inputs.is_empty() => break,
                        None => {}
                    }
                    inputs
                        .into_iter()
                        .for_each(|input| ask(&mut table, *seat, &Request::Input(now, input), now));
                }
                let game = table.game(*seat);
                let ended = game.progress().is_over().then_some(now);
                next = [next, pilot.due(), game.next_change(), ended]
                    .into_iter()
                    .flatten()
                    .min();
            }
            match next.filter(|&next| !is_spent && next < tilefall_rules::limits::GAME_TIME) {
                Some(next) => now = next.max(now + Millis(1)),
                None => break,
            }
        }
        let Reply::Record(replay, _) = table.record(0) else {
            bail!("the referee kept no record")
        };
        Ok(Played {
            report: replay.verify()?,
            replay: *replay,
            forfeits,
        })
    }
}
