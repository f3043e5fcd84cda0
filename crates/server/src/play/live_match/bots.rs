//! The seats that the server plays. Their searches run elsewhere, and come back as events.

use tilefall_bots::Pilot;
use tilefall_protocol::HEARTBEAT;
use tilefall_referee::SeatId;
use tilefall_rules::{Input, Millis};

use super::{Match, Side, Who};
use crate::clock::Now;
use crate::play::place::{BotAnswer, BotQuestion, BotTicket, Effect, Effects, Play};

/// A bot that is behind, as after a handover, catches up by no more steps than this at a pulse.
const STEPS_A_PULSE: usize = 64;

pub(super) struct BotDriver {
    seat: SeatId,
    pilot: Pilot,
    /// The number of its latest question. The answer to an earlier one is too late.
    asked: u64,
    is_thinking: bool,
}

impl BotDriver {
    /// One for each bot among the sides of a match.
    pub(super) fn all(sides: &[Side]) -> Vec<Self> {
        let mut drivers = Vec::new();
        for (seat, side) in sides.iter().enumerate() {
            if let Who::Bot(level) = side.who {
                drivers.push(Self {
                    seat,
                    pilot: Pilot::new(level.into()).with_opening(drivers.len()),
                    asked: 0,
                    is_thinking: false,
                });
            }
        }
        drivers
    }
}

impl Match {
    /// Brings the bots to the present, and shows the plays that have gathered.
    pub(in crate::play) fn pulse(&mut self, now: Now, effects: &mut Effects) {
        if now.steady >= self.starts_at {
            for index in 0..self.bots.len() {
                self.drive(index, self.game_time(now), effects);
            }
        }
        self.audience.flush(effects);
        if !self.is_over() && !self.bots.is_empty() {
            effects.push(Effect::Pulse);
        }
    }

    pub(in crate::play) fn on_bot_answer(&mut self, answer: BotAnswer, effects: &mut Effects) {
        let BotTicket {
            game_id,
            seat,
            number,
        } = answer.ticket;
        if game_id != self.id() {
            return;
        }
        let Some(bot) = self.bots.iter_mut().find(|bot| bot.seat == seat) else {
            return;
        };
        bot.is_thinking = false;
        match answer.lines {
            Some(lines) if number == bot.asked => bot.pilot.on_answer(lines),
            // Its later question was held back while this one was being answered.
            Some(_) => bot.pilot.ask_again(),
            None => self.resign(seat, effects),
        }
    }

    fn drive(&mut self, index: usize, until: Millis, effects: &mut Effects) {
        let seat = self.bots[index].seat;
        for _ in 0..STEPS_A_PULSE {
            if self.is_over() || self.is_out(seat) {
                return;
            }
            let at = self.table.replay(seat).end();
            let mut inputs = self.table.owed(seat);
            if inputs.is_empty() {
                inputs = self.steer(index, at, effects);
            }
            for &input in &inputs {
                let input = Some(input);
                self.force(
                    seat,
                    Play {
                        input,
                        ..Play::tick(at)
                    },
                    effects,
                );
            }
            if inputs.is_empty() {
                let changes = [
                    self.bots[index].pilot.due(),
                    self.table.game(seat).next_change(),
                ];
                let due = changes
                    .into_iter()
                    .flatten()
                    .fold(at + HEARTBEAT, Millis::min);
                if due > until {
                    return;
                }
                self.force(seat, Play::tick(due.max(at + Millis(1))), effects);
            }
        }
    }

    /// The inputs that a bot gives now. It has at most one question waiting for the server's core.
    fn steer(&mut self, index: usize, at: Millis, effects: &mut Effects) -> Vec<Input> {
        let game_id = self.id().to_owned();
        let bot = &mut self.bots[index];
        let mut visible = self.table.game(bot.seat).visible();
        visible.progress.time = at;
        let step = bot
            .pilot
            .act(self.table.replay(bot.seat).setup().rules(), &visible);
        if let Some(question) = step.question {
            bot.asked += 1;
            if !bot.is_thinking {
                bot.is_thinking = true;
                let ticket = BotTicket {
                    game_id,
                    seat: bot.seat,
                    number: bot.asked,
                };
                effects.push(Effect::AskBot(Box::new(BotQuestion { ticket, question })));
            }
        }
        step.inputs
    }
}
