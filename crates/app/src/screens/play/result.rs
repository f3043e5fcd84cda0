//! The card over a finished game: how it ended, and its figures.

use tilefall_draw::{Align, Rect};
use tilefall_rules::{Assist, Millis, Progress, Record, Status};

use super::Choice;
use super::session::Session;
use crate::context::Context;
use crate::games::Stats;
use crate::library::merit;
use crate::text::Text;
use crate::ui::{Button, Focus, Font, Look, Painter};

pub(super) struct Outcome {
    /// The last move has a moment to itself, and keys already on their way press nothing.
    pub(super) shown_from: Millis,
    pub(super) focus: Focus<Choice>,
    /// The best result before this one, and whether this one beat it.
    best: Option<(Progress, bool)>,
}

/// The figure that the mode is played for, and then the others.
fn figures(session: &Session, text: &Text) -> ((&'static str, String), Stats) {
    let stage = &session.stage;
    let mut stats = stage.game().results(stage, text);
    let raced =
        stage.rules.record() == Record::Time && stage.visible.progress.status == Status::Won;
    let main = stats.iter().position(|(id, _)| *id == if raced { "time" } else { "score" });
    (stats.remove(main.unwrap_or(0)), stats)
}

fn heading(session: &Session, text: &Text) -> String {
    text.get(match (session.stage.visible.progress.status, session.stage.rules.time_limit()) {
        (Status::Won, Some(_)) => "time-up",
        (Status::Won, _) if session.stage.rules.mode() == "puzzle" => "solved",
        (Status::Won, None) => "won",
        _ => "lost",
    })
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
    pub(super) fn new(session: &Session, cx: &Context) -> Self {
        let (rules, progress) = (&session.stage.rules, session.stage.visible.progress);
        let best =
            cx.library.best(rules).filter(|_| session.is_ranked()).map(|entry| entry.progress);
        let beaten =
            |best: &Progress| merit(rules.record(), &progress) > merit(rules.record(), best);
        Self {
            shown_from: cx.look.now + Millis(450),
            focus: Focus::default(),
            best: best.map(|best| (best, beaten(&best))),
        }
    }

    /// Where the game stands: against the player's best, or outside the records.
    fn standing(&self, session: &Session, text: &Text) -> String {
        let Some((best, beaten)) = self.best else { return ranking(session, text) };
        let best = text.result(session.stage.rules.record(), &best);
        text.with(if beaten { "new-record" } else { "your-best" }, [("best", best.into())])
    }

    pub(super) fn spoken(&self, session: &Session, look: &Look) -> String {
        let (text, ((id, figure), _)) = (&look.text, figures(session, &look.text));
        let (standing, focused) =
            (self.standing(session, text), self.focus.label(&Self::layout(session, look).2));
        format!("{}. {}: {figure}. {standing} {focused}", heading(session, text), text.get(id))
    }

    fn columns(look: &Look) -> usize {
        if look.scene.is_portrait() { 1 } else { 2 }
    }

    /// The card, the room for words in it, and its buttons.
    pub(super) fn layout(session: &Session, look: &Look) -> (Rect, Rect, Vec<Button<Choice>>) {
        let rows = figures(session, &look.text).1.len().div_ceil(Self::columns(look));
        let height = look.space(12.8, 13.0) + rows as f32 * look.space(1.05, 1.0);
        let width = look.space(20.0, 29.0).min(look.scene.content.w - look.space(1.0, 0.0));
        let card = look.scene.snap(look.scene.content.centred(width, height));
        let mut inside = card.inset(look.space(0.8, 1.5), look.space(0.7, 1.0));
        let bar = inside.take_bottom(look.space(3.5, 3.0));
        let choices = [
            (Choice::Restart, "play-again"),
            (Choice::Watch, "watch"),
            (Choice::Undo, "undo"),
            (Choice::Menu, "to-menu"),
        ];
        (
            card,
            inside,
            Button::grid(
                choices.map(|(choice, id)| (choice, look.text.get(id))).into(),
                bar,
                2,
                look,
            ),
        )
    }

    pub(super) fn view(&self, session: &Session, p: &mut Painter<'_>) {
        let (stage, text) = (&session.stage, &p.look.text);
        let (card, mut area, buttons) = Self::layout(session, p);
        let ((main_id, main), stats) = figures(session, text);
        let colour =
            if stage.visible.progress.status == Status::Won { p.theme.good } else { p.theme.bad };
        p.dialog(card, stage.accent());
        p.write(
            &heading(session, text),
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
            let (ribbon, gold) =
                (p.scene.snap(area.centred(area.w, p.space(1.05, 1.0))), p.theme.warning);
            p.halo(ribbon, gold.faded(0.5));
            p.panel(ribbon, gold);
            p.write(&self.standing(session, text), ribbon, Font::STRONG, gold.ink(), Align::Centre);
        } else {
            p.write(&self.standing(session, text), area, Font::SMALL, p.theme.muted, Align::Centre);
        }
        self.focus.view(&buttons, stage.accent(), p);
    }
}
