//! What a player can do with a game besides playing it.

use tilefall_bots::{Level, Question};
use tilefall_referee::Request;
use tilefall_referee::online::{DAILY, ToServer};
use tilefall_rules::{Assist, Input, Position};

use super::{Controls, Hint, Outcome, Phase, Play};
use crate::context::{Context, Route};
use crate::screens::coach::Review;
use crate::screens::dealing::Source;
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
    Review,
    GiveUp,
    Edit,
    Settings,
    Help,
    Menu,
}

impl Play {
    /// Whether one person plays alone, and so can take help.
    pub(super) fn is_solo(&self) -> bool {
        self.plan.players == [Player::Person] && !self.is_online()
    }

    fn moves(&self) -> u32 {
        self.session().stage.visible.progress.moves
    }

    fn furthest(&self) -> u32 {
        if self.moves() == self.redo.0 {
            self.redo.1.max(self.moves())
        } else {
            self.moves()
        }
    }

    pub(super) fn pause_card(&self, cx: &Context) -> Card<Choice> {
        if self.is_online() {
            let plays = self.seats[0].player.is_here();
            let choices = [
                (true, Choice::Resume, "resume"),
                (plays, Choice::GiveUp, "give-up"),
                (!plays || !self.is_live(cx), Choice::Menu, "leave"),
            ];
            let offered = choices
                .into_iter()
                .filter(|choice| choice.0)
                .map(|(_, choice, id)| (choice, id));
            return Card::new(
                if self.is_live(cx) {
                    "runs-on"
                } else {
                    "paused"
                },
                offered.collect(),
            );
        }
        let choices = [
            (true, Choice::Resume, "resume"),
            (true, Choice::Restart, "restart"),
            (self.is_solo() && self.moves() > 0, Choice::Undo, "undo"),
            (self.furthest() > self.moves(), Choice::Redo, "redo"),
            (self.is_solo(), Choice::Hint, "hint"),
            (
                self.is_solo() && !self.session().is_ranked(),
                Choice::Edit,
                "edit-position",
            ),
            (true, Choice::Settings, "settings"),
            (true, Choice::Help, "help"),
            (true, Choice::Menu, "to-menu"),
        ];
        let offered = choices.into_iter().filter(|choice| choice.0);
        Card::new(
            "paused",
            offered.map(|(_, choice, id)| (choice, id)).collect(),
        )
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
            (Some(Action::Review), Phase::Over(_)) => Some(Choice::Review),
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

    /// The choices that mean something else on a server.
    fn choose_online(&mut self, choice: Choice, cx: &mut Context) -> Option<Go> {
        let is_over = matches!(self.phase, Phase::Over(_));
        Some(match choice {
            Choice::Help if self.is_live(cx) && !is_over => Go::Stay,
            Choice::Restart if !is_over && (self.seats.len() > 1 || self.is_daily()) => Go::Stay,
            Choice::Restart if matches!(self.plan.source, Source::Room) => {
                if self.seats[0].player.is_here() {
                    cx.net.send(ToServer::Ready(
                        self.session().stage.rules.game(),
                        cx.settings.handling,
                    ));
                }
                Go::Back
            }
            Choice::Restart => {
                if !is_over {
                    self.seats[0].session.input(Input::Resign, cx);
                }
                Go::Replace(Dealing::restart(self.plan.clone(), cx))
            }
            Choice::Menu => {
                // A game of Lines then waits on the server.
                if !is_over {
                    cx.net.leave();
                }
                cx.route = Route::Here;
                Go::Back
            }
            _ => return None,
        })
    }

    pub(super) fn choose(&mut self, choice: Choice, cx: &mut Context) -> Go {
        if let Some(go) = self
            .is_online()
            .then(|| self.choose_online(choice, cx))
            .flatten()
        {
            return go;
        }
        let (moves, furthest, stage) = (self.moves(), self.furthest(), &self.session().stage);
        let (question, id) = if choice == Choice::Undo {
            ("ask-unrank", "undo")
        } else {
            ("ask-hint", "hint")
        };

        let asked = matches!(&self.phase, Phase::Paused(card) if card.is(question));
        match choice {
            Choice::GiveUp => {
                self.resume(cx);
                self.seats[0].session.input(Input::Resign, cx);
            }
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
            Choice::Watch | Choice::Review => match self.record.clone() {
                Some(replay) if choice == Choice::Review => return Review::open(replay, cx),
                Some(replay) => return Viewer::open(replay, cx).map_or(Go::Stay, Go::Push),
                None => cx.tell(cx.look.text.get("no-replay")),
            },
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
                return Go::Push(Box::new(if is_shared {
                    Help::Friends
                } else {
                    Help::Games
                }));
            }
            Choice::Settings => return Go::Push(Box::new(SettingsScreen::new())),
            Choice::Menu => return Go::Home,
        }
        Go::Stay
    }

    pub(super) fn is_daily(&self) -> bool {
        matches!(&self.plan.source, Source::Ranked(board) if board.mode == DAILY)
    }

    /// Leaves the server for good. A solo game is saved here as it stands, and a match is lost.
    pub(super) fn give_up(&mut self, cx: &mut Context) {
        cx.net.leave();
        if cx.route == Route::Both {
            cx.route = Route::Here;
        }
        self.pause(cx);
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
