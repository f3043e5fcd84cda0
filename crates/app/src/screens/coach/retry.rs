//! One mistake as a puzzle. Any move that the coach calls good solves it.

use tilefall_bots::Move;
use tilefall_bots::review::{Judgement, Turn, Verdict};
use tilefall_draw::{Align, Icon, Rect};
use tilefall_rules::{Game, Millis, Rules, Visible};

use super::colour;
use crate::context::Context;
use crate::screens::play::{Controls, Cursor};
use crate::screens::{Go, Screen};
use crate::stage::{Counts, Stage, StageLayout};
use crate::ui::{Button, Focus, Font, Nav, Painter};
use crate::{Command, Key, Message, Touch, Wake};

enum Phase {
    /// With the better move, if the player has asked to see it.
    Moving(Option<Move>),
    Judging(Box<Turn>, u64),
    Judged(Judgement),
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Again,
    Reveal,
    Next,
}

pub(super) struct Retry {
    /// Its place in the list, and its key.
    index: usize,
    key: String,
    rules: Rules,
    before: Visible,
    game: Box<dyn Game>,
    stage: Stage,
    hands: (Controls, Cursor),
    started: Millis,
    phase: Phase,
    focus: Focus<Choice>,
}

impl Retry {
    fn new(index: usize, cx: &mut Context) -> Option<Self> {
        let list = cx.puzzles.list();
        let index = index.checked_rem(list.len())?;
        let (key, set_up) = (list[index].0.clone(), list[index].1.set_up());
        let (rules, mut game, before) = cx.or_tell(set_up)?;
        for &knob in tilefall_rules::Knob::ALL {
            let tune =
                tilefall_rules::Input::Tune(knob, cx.settings.handling.get(knob, rules.game()));
            // Lines has no handling, and refuses it.
            let _ = game.input(tune, &mut |_, _| {});
        }
        let stage = Stage::new(rules.clone(), before.clone(), Counts::default());
        let (hands, phase) = (
            (Controls::default(), Cursor::new(&stage, cx)),
            Phase::Moving(None),
        );
        Some(Self {
            index,
            key,
            rules,
            before,
            game,
            stage,
            hands,
            started: cx.look.now,
            phase,
            focus: Focus::default(),
        })
    }

    pub(super) fn open(index: usize, cx: &mut Context) -> Option<Box<dyn Screen>> {
        Some(Box::new(Self::new(index, cx)?))
    }

    /// The way back, the words, and the board.
    fn layout(&self, cx: &Context) -> (Rect, Rect, StageLayout) {
        let (look, mut area) = (
            &cx.look,
            cx.look
                .scene
                .content
                .inset(cx.look.space(0.3, 0.5), cx.look.space(0.3, 0.0)),
        );
        let mut words = area.take_top(look.space(1.6, 1.0));
        let back = words.take_left(look.space(1.6, 2.0));
        let area = if self.rules.game().is_real_time() {
            Controls::room(area, cx)
        } else {
            area
        };
        (
            back,
            words.inset(look.space(0.4, 0.5), 0.0),
            StageLayout::study(&self.rules, area, look),
        )
    }

    fn buttons(&self, judgement: &Judgement, cx: &Context) -> (Rect, Vec<Button<Choice>>) {
        let choices: &[_] = match judgement.verdict <= Verdict::Good {
            true => &[(Choice::Next, "next-mistake")],
            false => &[
                (Choice::Again, "try-again"),
                (Choice::Reveal, "show-answer"),
                (Choice::Next, "next-mistake"),
            ],
        };
        let (look, content) = (&cx.look, cx.look.scene.content);
        let mut card = content.centred(
            look.space(20.0, 32.0).min(content.w - look.space(0.6, 0.0)),
            content.h,
        );
        card.take_top(look.space(2.2, 1.0));
        let card = look.scene.snap(card.take_top(look.space(5.6, 7.0)));
        let bar = card
            .inset(look.space(0.5, 1.0), look.space(0.5, 1.0))
            .take_bottom(look.space(1.5, 1.0));
        (
            card,
            Button::grid(
                choices
                    .iter()
                    .map(|&(own, id)| (own, look.text.get(id)))
                    .collect(),
                bar,
                3,
                look,
            ),
        )
    }

    fn steer(&mut self, message: &Message, cx: &mut Context) {
        let (grid, mut events) = (self.layout(cx).2.grid, Vec::new());
        let inputs = match self.rules.game().is_real_time() {
            true => self.hands.0.update(message, &self.rules, grid.tile, cx),
            false => Vec::from_iter(self.hands.1.update(message, &mut self.stage, &grid, cx)),
        };
        let listen = &mut |at, event| events.push((at, event));
        self.game.advance(cx.look.now - self.started, listen);
        inputs
            .into_iter()
            .for_each(|input| self.game.input(input, listen).unwrap_or_default());
        let (mut played, mut visible) = (None, self.game.visible());
        events
            .iter()
            .for_each(|(_, event)| Turn::note(&mut played, event, &self.rules, &self.before));
        cx.sound_events(&events);
        if let Some(played) = played {
            // What would come after the move is not the game's own, so it is not shown.
            visible = self.before.clone();
            (visible.board, visible.falling) =
                (played.after(&self.rules, &visible.board).board, None);
            self.stage = Stage::new(self.rules.clone(), visible, Counts::default());
            let turn = Turn {
                rules: self.rules.clone(),
                visible: self.before.clone(),
                played,
                has_won: false,
            };
            let ticket = cx.think(turn.question(), false);
            self.phase = Phase::Judging(turn.into(), ticket);
        } else {
            visible.tally = self.before.tally.clone();
            self.stage.show(&events, visible, &cx.look);
        }
    }

    fn words(&self, cx: &Context) -> (String, String) {
        let text = &cx.look.text;
        match &self.phase {
            Phase::Judged(own) if own.verdict <= Verdict::Good => {
                (text.get("solved"), text.verdict(own.verdict))
            }
            Phase::Judged(own) => (
                text.verdict(own.verdict),
                own.reason
                    .map(|reason| text.reason(reason))
                    .unwrap_or_default(),
            ),
            _ => (text.get("find-better"), String::new()),
        }
    }
}

impl Screen for Retry {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let is_clicked = matches!(message, Message::Pointer(p) if p.touch == Touch::Up && self.layout(cx).0.contains(p.at));
        if is_clicked || (Nav::of(message) == Some(Nav::Back) && !self.hands.0.steers(message, cx))
        {
            return Go::Back;
        }
        match (&self.phase, message) {
            (Phase::Moving(_), _) => self.steer(message, cx),
            (Phase::Judging(turn, own), Message::Answer(ticket, answer)) if own == ticket => {
                let Some(judgement) = cx.or_tell(answer.as_ref()).map(|lines| turn.judge(lines))
                else {
                    return Go::Back;
                };
                if judgement.verdict <= Verdict::Good {
                    cx.commands
                        .push(Command::EditSettings(cx.puzzles.remove(&self.key)));
                }
                self.phase = Phase::Judged(judgement);
            }
            (Phase::Judging(..), _) | (_, Message::Key(Key::SPACE, _)) => {}
            (Phase::Judged(judgement), _) => {
                let Some(choice) = self
                    .focus
                    .update(message, &self.buttons(judgement, cx).1, cx)
                else {
                    return Go::Stay;
                };
                let skips = choice == Choice::Next && judgement.verdict > Verdict::Good;
                let answer = (choice == Choice::Reveal).then(|| judgement.best.moves[0].clone());
                let Some(next) = Self::new(self.index + usize::from(skips), cx) else {
                    return Go::Back;
                };
                *self = Self {
                    phase: Phase::Moving(answer),
                    ..next
                };
            }
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let ((back, room, layout), (heading, words)) = (self.layout(cx), self.words(cx));
        p.panel(back, p.theme.panel);
        p.icon(Icon::Left, back.centre(), 0.8, p.theme.text);
        self.stage.game().view(&self.stage, &layout, p);
        self.stage.view_meter(&layout.grid, p);
        match &self.phase {
            Phase::Moving(answer) => {
                p.write(&heading, room, Font::HEADING, p.theme.text, Align::Left);
                answer
                    .iter()
                    .for_each(|answer| self.stage.view_move(answer, p.theme.good, &layout, p));
                match self.rules.game().is_real_time() {
                    true => self.hands.0.view(&self.rules, cx, p),
                    false => self.hands.1.view(&self.stage, &layout.grid, p),
                }
            }
            Phase::Judging(..) => {}
            Phase::Judged(judgement) => {
                let (card, buttons) = self.buttons(judgement, cx);
                let ink = if judgement.verdict <= Verdict::Good {
                    p.theme.good
                } else {
                    colour(judgement.verdict, &p.theme)
                };
                p.panel(card, p.theme.background);
                p.frame(card, ink);
                let mut inside = card.inset(p.space(0.5, 1.0), p.space(0.4, 1.0));
                p.write(
                    &heading,
                    inside.take_top(p.space(1.3, 1.0)),
                    Font::HEADING,
                    ink,
                    Align::Centre,
                );
                p.paragraph(
                    &words,
                    inside.take_top(p.space(1.8, 2.0)),
                    Font::BODY,
                    p.theme.text,
                    Align::Centre,
                );
                self.focus.view(&buttons, self.stage.accent(), p);
            }
        }
    }

    fn announcement(&self, cx: &Context) -> String {
        let (heading, words) = self.words(cx);
        format!("{heading} {words}")
    }

    fn wake(&self, cx: &Context) -> Wake {
        let due = self
            .game
            .next_change()
            .filter(|_| matches!(self.phase, Phase::Moving(_)));
        due.map_or(Wake::Never, |at| Wake::At(self.started + at))
            .min(self.stage.wake(&cx.look))
    }

    fn needs(&self) -> (i32, i32) {
        let (columns, rows) = StageLayout::needs([&self.rules].into_iter());
        (columns.max(66), rows + 1)
    }
}
