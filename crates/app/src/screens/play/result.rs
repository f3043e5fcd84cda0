//! The card over a finished game: how it ended, and its figures.

use tilefall_draw::{Align, Rect};
use tilefall_referee::Verdict;
use tilefall_rules::{Assist, Millis, Progress, Record, Status};

use super::session::Session;
use super::{Choice, Play};
use crate::Player;
use crate::context::Context;
use crate::games::Stats;
use crate::library::merit;
use crate::sound::Cue;
use crate::text::Text;
use crate::ui::{Button, Focus, Font, Look, Painter};

pub(super) struct Outcome {
    /// The last move has a moment to itself, and keys already on their way press nothing.
    pub(super) shown_from: Millis,
    pub(super) focus: Focus<Choice>,
    /// The best result before this one, and whether this one beat it.
    best: Option<(Progress, bool)>,
    verdict: Option<Verdict>,
}

/// The figure that the mode is played for, and then the others.
fn figures(session: &Session, text: &Text) -> ((&'static str, String), Stats) {
    let stage = &session.stage;
    let mut stats = stage.game().results(stage, text);
    let raced =
        stage.rules.record() == Record::Time && stage.visible.progress.status == Status::Won;
    let main = stats
        .iter()
        .position(|(id, _)| *id == if raced { "time" } else { "score" });
    (stats.remove(main.unwrap_or(0)), stats)
}

fn heading(play: &Play, verdict: Option<Verdict>, text: &Text) -> String {
    let (session, winner) = (
        play.session(),
        play.seats.get(usize::from(verdict == Some(Verdict::Lost))),
    );
    match (verdict, winner) {
        (Some(Verdict::Draw), _) => return text.get("draw"),
        (Some(verdict), _) if play.seats[0].player == Player::Person => {
            return text.get(if verdict == Verdict::Won {
                "won"
            } else {
                "you-lose"
            });
        }
        (Some(_), Some(seat)) => {
            return text.with(
                "wins",
                [("name", seat.session.name(seat.player, text).into())],
            );
        }
        _ => {}
    }
    text.get(
        match (
            session.stage.visible.progress.status,
            session.stage.rules.time_limit(),
        ) {
            (Status::Won, Some(_)) => "time-up",
            (Status::Won, _) if session.stage.rules.mode() == "puzzle" => "solved",
            (Status::Won, None) => "won",
            _ => "lost",
        },
    )
}

fn ranking(session: &Session, text: &Text) -> String {
    let assists = session.assists.iter().map(|assist| match assist {
        Assist::Undo => "assist-undo",
        Assist::Hint => "assist-hint",
        Assist::Seed => "assist-seed",
        Assist::Start => "assist-start",
        _ => "assist-rules",
    });
    let mode = (session.stage.rules.record() == Record::None).then_some("assist-mode");
    let reasons = text.list(mode.into_iter().chain(assists).map(|id| text.get(id)));
    if reasons.is_empty() {
        reasons
    } else {
        text.with("unranked-because", [("reasons", reasons.into())])
    }
}

impl Outcome {
    pub(super) fn new(session: &Session, verdict: Option<Verdict>, cx: &mut Context) -> Self {
        if verdict == Some(Verdict::Won) {
            cx.sound(Cue::Win);
        }
        let (rules, progress) = (&session.stage.rules, session.stage.visible.progress);
        let best = cx
            .library
            .best(rules)
            .filter(|_| session.is_ranked())
            .map(|entry| entry.progress);
        let beaten =
            |best: &Progress| merit(rules.record(), &progress) > merit(rules.record(), best);
        Self {
            shown_from: cx.look.now + Millis(450),
            focus: Focus::default(),
            verdict,
            best: best.map(|best| (best, beaten(&best))),
        }
    }

    /// Where the game stands: against the player's best, or outside the records.
    fn standing(&self, play: &Play, text: &Text) -> String {
        let session = play.session();
        if play.is_counted && !matches!(self.best, Some((_, true))) {
            return text.get("counted");
        }
        let Some((best, beaten)) = self.best else {
            return if self.verdict.is_some() {
                String::new()
            } else {
                ranking(session, text)
            };
        };
        let best = text.result(session.stage.rules.record(), &best);
        text.with(
            if beaten { "new-record" } else { "your-best" },
            [("best", best.into())],
        )
    }

    pub(super) fn spoken(&self, play: &Play, look: &Look) -> String {
        let session = play.session();
        let (text, ((id, figure), _)) = (&look.text, figures(session, &look.text));
        let (standing, focused) = (
            self.standing(play, text),
            self.focus.label(&Self::layout(play, look).2),
        );
        format!(
            "{}. {}: {figure}. {standing} {focused}",
            heading(play, self.verdict, text),
            text.get(id)
        )
    }

    fn columns(look: &Look) -> usize {
        if look.scene.is_portrait() { 1 } else { 2 }
    }

    /// The card, the room for words in it, and its buttons.
    pub(super) fn layout(play: &Play, look: &Look) -> (Rect, Rect, Vec<Button<Choice>>) {
        let rows = figures(play.session(), &look.text)
            .1
            .len()
            .div_ceil(Self::columns(look));
        let height = look.space(12.8, 13.0) + rows as f32 * look.space(1.05, 1.0);
        let width = look
            .space(20.0, 29.0)
            .min(look.scene.content.w - look.space(1.0, 0.0));
        let card = look.scene.snap(look.scene.content.centred(width, height));
        let mut inside = card.inset(look.space(0.8, 1.5), look.space(0.7, 1.0));
        let bar = inside.take_bottom(look.space(3.5, 3.0));
        let choices = [
            (Choice::Restart, "play-again"),
            (Choice::Watch, "watch"),
            (Choice::Review, "review"),
            (Choice::Undo, "undo"),
            (Choice::Menu, "to-menu"),
        ];
        let offered = choices.into_iter().filter_map(|(choice, id)| match choice {
            Choice::Undo if !play.is_solo() => None,
            Choice::Restart if play.is_daily() || play.seats[0].player == Player::Remote => None,
            Choice::Watch | Choice::Review if play.seats[0].player == Player::Remote => None,
            Choice::Restart if play.seats.len() > 1 => Some((choice, "rematch")),
            Choice::Menu if play.is_online() => Some((choice, "leave")),
            _ => Some((choice, id)),
        });
        (
            card,
            inside,
            Button::grid(
                offered
                    .map(|(choice, id)| (choice, look.text.get(id)))
                    .collect(),
                bar,
                3,
                look,
            ),
        )
    }

    pub(super) fn view(&self, play: &Play, p: &mut Painter<'_>) {
        let session = play.session();
        let (stage, text) = (&session.stage, &p.look.text);
        let (card, mut area, buttons) = Self::layout(play, p);
        let ((main_id, main), stats) = figures(session, text);
        let colour =
            if stage.visible.progress.status == Status::Won || self.verdict == Some(Verdict::Won) {
                p.theme.good
            } else {
                p.theme.bad
            };
        p.dialog(card, stage.accent());
        p.write(
            &heading(play, self.verdict, text),
            area.take_top(p.space(1.6, 1.0)),
            Font::TITLE,
            colour,
            Align::Centre,
        );
        p.write(
            &stage.title(text),
            area.take_top(p.space(0.9, 1.0)),
            Font::SMALL,
            p.theme.muted,
            Align::Centre,
        );
        area.take_top(p.space(0.35, 1.0));
        p.label(main_id, area.take_top(p.space(0.6, 1.0)), Align::Centre);
        p.write(
            &main,
            area.take_top(p.space(2.5, 2.0)),
            Font::bold(2.1),
            p.theme.text,
            Align::Centre,
        );
        let columns = Self::columns(p);
        for row in stats.chunks(columns) {
            let line = area.take_top(p.space(1.05, 1.0));
            for (index, (id, value)) in row.iter().enumerate() {
                let mut cell = p.scene.snap(line.column(index, columns, p.space(1.2, 2.0)));
                let figure = cell.take_right(p.text_width(value, Font::STRONG) + p.space(0.3, 0.5));
                p.write(&text.get(id), cell, Font::BODY, p.theme.muted, Align::Left);
                p.write(value, figure, Font::STRONG, p.theme.text, Align::Right);
            }
        }
        if let Some((_, true)) = self.best {
            let (ribbon, gold) = (
                p.scene.snap(area.centred(area.w, p.space(1.05, 1.0))),
                p.theme.warning,
            );
            p.halo(ribbon, gold.faded(0.5));
            p.panel(ribbon, gold);
            p.write(
                &self.standing(play, text),
                ribbon,
                Font::STRONG,
                gold.ink(),
                Align::Centre,
            );
        } else {
            p.write(
                &self.standing(play, text),
                area,
                Font::SMALL,
                p.theme.muted,
                Align::Centre,
            );
        }
        self.focus.view(&buttons, stage.accent(), p);
    }
}
