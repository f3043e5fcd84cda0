//! What a player can do with a game besides playing it.

use tilefall_bots::{Level, Question};
use tilefall_referee::Request;
use tilefall_rules::{Assist, Position};

use super::{Controls, Hint, Outcome, Phase, Play};
use crate::context::Context;
use crate::screens::editor::Editor;
use crate::screens::help::Help;
use crate::screens::settings::SettingsScreen;
use crate::screens::{Dealing, Go, Viewer};
use crate::settings::Action;
use crate::ui::{Card, Nav};
use crate::{Key, Message, Player};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    Resume,
    Restart,
    Undo,
    Redo,
    Hint,
    Watch,
    Edit,
    Settings,
    Help,
    Menu,
}

impl Play {
    /// Whether one person plays alone, and so can take help.
    pub(super) fn is_solo(&self) -> bool {
        self.plan.players == [Player::Person]
    }

    fn moves(&self) -> u32 {
        self.session().stage.visible.progress.moves
    }

    fn furthest(&self) -> u32 {
        if self.moves() == self.redo.0 { self.redo.1.max(self.moves()) } else { self.moves() }
    }

    pub(super) fn pause_card(&self) -> Card<Choice> {
        let choices = [
            (true, Choice::Resume, "resume"),
            (true, Choice::Restart, "restart"),
            (self.is_solo() && self.moves() > 0, Choice::Undo, "undo"),
            (self.furthest() > self.moves(), Choice::Redo, "redo"),
            (self.is_solo(), Choice::Hint, "hint"),
            (self.is_solo() && !self.session().is_ranked(), Choice::Edit, "edit-position"),
            (true, Choice::Settings, "settings"),
            (true, Choice::Help, "help"),
            (true, Choice::Menu, "to-menu"),
        ];
        let offered = choices.into_iter().filter(|choice| choice.0);
        Card::new("paused", offered.map(|(_, choice, id)| (choice, id)).collect())
    }

    /// The choice that a message makes, by a key of its own or on a card.
    pub(super) fn choice(&mut self, message: &Message, cx: &mut Context) -> Option<Choice> {
        let steers = self
            .seats
            .iter()
            .any(|seat| seat.player.is_here() && seat.controls.steers(message, cx));
        let action = cx.action(message).filter(|_| !steers);
        let back = action == Some(Action::Pause) || Nav::of(message) == Some(Nav::Back);
        let buttons =
            matches!(self.phase, Phase::Over(_)).then(|| Outcome::layout(self, &cx.look).2);
        match (action, &mut self.phase) {
            (Some(Action::Restart), _) => Some(Choice::Restart),
            (Some(Action::Undo), _) => Some(Choice::Undo),
            (Some(Action::Redo), _) => Some(Choice::Redo),
            (Some(Action::Hint), Phase::Running | Phase::Paused(_)) => Some(Choice::Hint),
            (Some(Action::Help), _) => Some(Choice::Help),
            (_, Phase::Paused(_)) if back => Some(Choice::Resume),
            (_, Phase::Over(_)) if back && !Controls::default().steers(message, cx) => {
                Some(Choice::Menu)
            }
            (_, Phase::Paused(card)) => card.update(message, cx),
            // The drop key is often still being hammered when a game ends.
            (_, Phase::Over(_)) if matches!(message, Message::Key(Key::SPACE, _)) => None,
            (_, Phase::Over(outcome)) if cx.look.now >= outcome.shown_from => {
                outcome.focus.update(message, &buttons?, cx)
            }
            _ => None,
        }
    }

    pub(super) fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        let (moves, furthest, stage) = (self.moves(), self.furthest(), &self.session().stage);
        let (question, id) =
            if choice == Choice::Undo { ("ask-unrank", "undo") } else { ("ask-hint", "hint") };
        let asked = matches!(&self.phase, Phase::Paused(card) if card.is(question));
        match choice {
            Choice::Undo | Choice::Hint if !self.is_solo() => {}
            Choice::Undo if moves == 0 => {}
            Choice::Undo | Choice::Hint if self.session().is_ranked() && !asked => {
                self.pause(cx);
                let choices = vec![(choice, id), (Choice::Resume, "keep-ranked")];
                self.phase = Phase::Paused(Card::new(question, choices));
            }
            Choice::Undo => {
                return Go::Replace(Dealing::rewind(self.plan.clone(), moves - 1, furthest, cx));
            }
            Choice::Redo if moves < furthest => {
                return Go::Replace(Dealing::rewind(self.plan.clone(), moves + 1, furthest, cx));
            }
            Choice::Redo => {}
            Choice::Hint => {
                self.ask_for_hint(cx);
                self.resume(cx);
            }
            Choice::Resume => self.resume(cx),
            Choice::Watch => {
                let viewer = self.record.clone().and_then(|replay| Viewer::open(replay, cx).ok());
                return viewer.map_or(Go::Stay, Go::Push);
            }
            Choice::Edit => {
                return Go::Replace(Editor::open(
                    Position::of_moment(stage.rules.game(), &stage.visible),
                    cx,
                ));
            }
            Choice::Restart => {
                self.pause(cx);
                return Go::Replace(Dealing::restart(self.plan.clone(), cx));
            }
            Choice::Help => {
                self.pause(cx);
                let is_shared = self.plan.players.contains(&Player::Left);
                return Go::Push(Box::new(if is_shared { Help::Friends } else { Help::Games }));
            }
            Choice::Settings => return Go::Push(Box::new(SettingsScreen::new())),
            Choice::Menu => return Go::Home,
        }
        Go::Stay
    }

    /// A board that the bot cannot play gets its reason, and stays ranked.
    fn ask_for_hint(&mut self, cx: &mut Context) {
        let session = &mut self.seats[0].session;
        let (rules, visible) = (&session.stage.rules, &session.stage.visible);
        let question = Question::new(rules, visible, Level::Max);
        let is_between_moves = rules.game().is_real_time() && visible.falling.is_none();
        if !is_between_moves && cx.or_tell(question.search()).is_some() {
            self.hint = Some(Hint {
                moves: visible.progress.moves,
                ticket: cx.think(question, false),
                choice: None,
            });
            session
                .assists
                .extend((!session.assists.contains(&Assist::Hint)).then_some(Assist::Hint));
            cx.send(Request::Hint);
        }
    }
}
