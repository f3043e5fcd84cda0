//! The review of a game: each move beside the bot's, filled in as the bot gets to it.

mod mistakes;
mod retry;
mod view;

use tilefall_bots::review::{Judgement, Turn, Verdict};
use tilefall_draw::Colour;
use tilefall_rules::{Replay, Timeline};

pub(super) use self::mistakes::Mistakes;
use self::view::Layout;
use super::{Go, Screen};
use crate::context::Context;
use crate::puzzles::Puzzle;
use crate::stage::{Counts, StageLayout};
use crate::theme::Theme;
use crate::ui::{Nav, Painter};
use crate::{Command, Key, KeyState, Message, Touch};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Step(i32),
    /// To the next mistake one way.
    Leap(i32),
    Go(usize),
    Line,
    Retry,
    Stop,
    Leave,
}

pub(super) struct Review {
    timeline: Timeline,
    /// One for each move so far.
    judgements: Vec<Judgement>,
    /// The move that the bot is on, and the ticket of its question.
    asked: Option<(Turn, u64)>,
    is_stopped: bool,
    /// The move that is shown, and how far along the better line.
    shown: (usize, Turn),
    along: usize,
    faults: Option<u32>,
}

fn colour(verdict: Verdict, theme: &Theme) -> Colour {
    let orange = theme.bad.mix(theme.warning, 0.45);
    [
        theme.good,
        theme.muted,
        theme.readable(theme.warning),
        orange,
        theme.bad,
    ][verdict as usize]
}

impl Review {
    /// Tells the player why, if a game cannot be reviewed.
    pub(super) fn open(replay: Replay, cx: &mut Context) -> Go {
        let rules = replay.setup().rules().clone();
        let mut counts = Counts {
            faults: rules.blocks().map(|_| 0),
            ..Counts::default()
        };
        let timeline = Timeline::new(replay, &mut |_, event| _ = counts.note(&event, &rules));
        let first = cx.or_tell(timeline).and_then(|timeline| {
            let turn = Turn::of(&timeline, 0).ok_or_else(|| cx.look.text.get("no-moves"));
            let turn = cx.or_tell(turn)?;
            cx.or_tell(turn.question().search())
                .and(Some((timeline, turn)))
        });
        let Some((timeline, turn)) = first else {
            return Go::Stay;
        };
        let (judgements, asked, is_stopped, along) = Default::default();
        let mut review = Self {
            timeline,
            judgements,
            asked,
            is_stopped,
            shown: (0, turn),
            along,
            faults: counts.faults,
        };
        review.ask(cx);
        Go::Push(Box::new(review))
    }

    fn moves(&self) -> usize {
        self.timeline.moves() as usize
    }

    fn ask(&mut self, cx: &mut Context) {
        if self.asked.is_none() && !self.is_stopped && self.judgements.len() < self.moves() {
            let turn = Turn::of(&self.timeline, self.judgements.len() as u32);
            self.asked = turn
                .map(|turn| (cx.think(turn.question(), false), turn))
                .map(|(ticket, turn)| (turn, ticket));
        }
    }

    fn show(&mut self, index: usize) {
        let index = index.min(self.moves() - 1);
        if let Some(turn) = Turn::of(&self.timeline, index as u32) {
            (self.shown, self.along) = ((index, turn), 0);
        }
    }

    fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.judgements.len())
            .filter(|&index| self.judgements[index].verdict >= Verdict::Mistake)
    }

    /// Up to three moves, the costliest first.
    fn costliest(&self) -> Vec<usize> {
        let mut poor = Vec::from_iter(
            (0..self.judgements.len())
                .filter(|&i| self.judgements[i].verdict >= Verdict::Inaccuracy),
        );
        poor.sort_by_key(|&index| std::cmp::Reverse(self.judgements[index].loss));
        poor.truncate(3);
        poor
    }

    fn retry(&mut self, cx: &mut Context) -> Go {
        if self.mistakes().next().is_none() {
            cx.tell(cx.look.text.get("no-mistakes"));
            return Go::Stay;
        }
        for turn in self
            .mistakes()
            .filter_map(|index| Turn::of(&self.timeline, index as u32))
        {
            let Some(edit) = cx.puzzles.add(Puzzle::new(&turn, cx.unix_seconds)) else {
                cx.tell(cx.look.text.get("mistakes-full"));
                break;
            };
            cx.commands.push(Command::EditSettings(edit));
        }
        // An answer would go to the screen on top, so the question is put again on the way back.
        self.asked = None;
        Go::Push(Box::new(Mistakes::new()))
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        let here = self.shown.0;
        cx.redraw = true;
        match choice {
            Choice::Step(way) => self.show(here.saturating_add_signed(way as isize)),
            Choice::Leap(way) => {
                let next = if way > 0 {
                    self.mistakes().find(|&i| i > here)
                } else {
                    self.mistakes().rfind(|&i| i < here)
                };
                self.show(next.unwrap_or(here));
            }
            Choice::Go(index) => self.show(index),
            Choice::Line => {
                let length = self
                    .judgements
                    .get(here)
                    .map_or(0, |own| own.best.moves.len());
                self.along = (self.along + 1) % (length + 1);
            }
            Choice::Retry => return self.retry(cx),
            Choice::Stop => (self.is_stopped, self.asked) = (!self.is_stopped, None),
            Choice::Leave => return Go::Back,
        }
        self.ask(cx);
        Go::Stay
    }

    fn choice(&self, message: &Message, cx: &Context) -> Option<Choice> {
        let key = if let Message::Key(key, KeyState::Press | KeyState::Tap) = *message {
            Some(key)
        } else {
            None
        };
        if let Message::Pointer(pointer) = message {
            let layout = Layout::new(self, cx);
            if layout.graph.contains(pointer.at) && pointer.touch == Touch::Down {
                return Some(Choice::Go(
                    ((pointer.at.x - layout.graph.x) / layout.graph.w * self.moves() as f32)
                        as usize,
                ));
            }
            let under = layout
                .buttons
                .into_iter()
                .find(|button| button.rect.contains(pointer.at));
            return under
                .filter(|_| pointer.touch == Touch::Up)
                .map(|button| button.choice);
        }
        Some(match Nav::of(message) {
            Some(Nav::Step(way, 0)) => Choice::Step(way),
            Some(Nav::Step(_, way)) => Choice::Leap(way),
            Some(Nav::Page(way)) => Choice::Step(10 * way),
            Some(Nav::First) => Choice::Go(0),
            Some(Nav::Last) => Choice::Go(usize::MAX),
            Some(Nav::Select) if key == Some(Key::ENTER) => Choice::Retry,
            Some(Nav::Select) => Choice::Line,
            Some(Nav::Next) => Choice::Stop,
            Some(Nav::Back) => Choice::Leave,
            None if key == Key::named("PadY") => Choice::Retry,
            None => Choice::Go(
                *self
                    .costliest()
                    .get(key?.to_string().parse::<usize>().ok()?.checked_sub(1)?)?,
            ),
        })
    }
}

impl Screen for Review {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        if let Message::Answer(ticket, answer) = message
            && let Some((turn, _)) = self.asked.take_if(|(_, own)| own == ticket)
        {
            let lines = cx.or_tell(answer.as_ref());
            self.is_stopped = lines.is_none();
            self.judgements.extend(lines.map(|lines| turn.judge(lines)));
        }
        self.ask(cx);
        self.choice(message, cx)
            .map_or(Go::Stay, |choice| self.choose(choice, cx))
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        view::view(self, cx, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        let (heading, words) = view::words(self, &cx.look.text);
        format!("{heading}. {words}")
    }

    fn needs(&self) -> (i32, i32) {
        let (columns, rows) = StageLayout::needs([&self.shown.1.rules].into_iter());
        (columns.max(78), rows.max(22))
    }
}
