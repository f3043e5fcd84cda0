//! The reviewed move on its board, and the panel beside or under it.

use tilefall_bots::Move;
use tilefall_bots::review::{Verdict, accuracy};
use tilefall_draw::{Align, Icon, Rect, Shape, Sprite};
use tilefall_rules::lines::Routes;

use super::{Choice, Review, colour};
use crate::context::Context;
use crate::stage::{Counts, Stage, StageLayout};
use crate::text::Text;
use crate::ui::{Button, Font, Painter};

pub(super) struct Layout {
    stage: StageLayout,
    title: Rect,
    summary: Rect,
    pub(super) graph: Rect,
    heading: Rect,
    words: Rect,
    pub(super) buttons: Vec<Button<Choice>>,
}

impl Layout {
    pub(super) fn new(review: &Review, cx: &Context) -> Self {
        let (look, portrait) = (&cx.look, cx.look.scene.is_portrait());
        let mut area = look
            .scene
            .content
            .inset(look.space(0.3, 0.0), look.space(0.4, 0.0));
        let mut panel = if portrait {
            area.take_bottom(look.space(14.6, 0.0))
        } else {
            let side = area
                .take_right(look.space(13.6, 19.5))
                .inset(look.space(0.2, 0.5), 0.0);
            look.scene
                .snap(side.centred(side.w, side.h.min(look.space(21.0, 22.0))))
        };
        let gap = look.space(if portrait { 0.15 } else { 0.4 }, 1.0);
        let mut line = |height: f32, coarse: f32, gap: f32| {
            let line = panel.take_top(look.space(height, coarse));
            panel.take_top(gap);
            look.scene.snap(line)
        };
        let (mut title, side) = (line(1.4, 1.0, 0.0), look.space(1.4, 2.0));
        let icon = |choice, rect| Button {
            choice,
            label: String::new(),
            rect,
        };
        let mut buttons = vec![icon(Choice::Leave, title.take_left(side))];
        if review.judgements.len() < review.moves() {
            let label = cx.keyed("Tab", if review.is_stopped { "resume" } else { "stop" });
            buttons.push(Button {
                choice: Choice::Stop,
                label,
                rect: title.take_right(look.space(4.6, 8.5)),
            });
        }
        let summary = line(1.0, 1.0, 0.0);
        let costly = |(index, place): (usize, u32)| {
            let (number, loss) = (index + 1, review.judgements[index].loss);
            let label = match (cx.hint("hint-review").is_empty(), look.scene.is_coarse()) {
                (true, _) => format!("#{number} -{loss}"),
                (false, true) => format!("{place}: #{number}"),
                (false, false) => format!("{place}: #{number} -{loss}"),
            };
            (Choice::Go(index), label)
        };
        buttons.extend(Button::grid(
            review
                .costliest()
                .into_iter()
                .zip(1..)
                .map(costly)
                .collect(),
            line(1.2, 1.0, gap),
            3,
            look,
        ));
        let graph = line(if portrait { 2.2 } else { 4.0 }, 5.0, gap);
        let (heading, words) = (
            line(1.2, 1.0, 0.0),
            line(if portrait { 1.9 } else { 2.8 }, 3.0, 0.0),
        );
        let arrows = [
            Choice::Leap(-1),
            Choice::Step(-1),
            Choice::Step(1),
            Choice::Leap(1),
        ];
        buttons.extend(Button::grid(
            arrows.map(|choice| (choice, String::new())).into(),
            line(1.5, 1.0, gap),
            4,
            look,
        ));
        let last = vec![
            (Choice::Line, cx.keyed("Space", "better-line")),
            (Choice::Retry, cx.keyed("Enter", "retry-mistakes")),
        ];
        buttons.extend(Button::grid(last, line(3.2, 3.0, 0.0), 1, look));
        let stage = StageLayout::study(&review.shown.1.rules, look.scene.snap(area), look);
        Self {
            stage,
            title,
            summary,
            graph,
            heading,
            words,
            buttons,
        }
    }
}

/// The shown move's number and verdict, and what there is to say of it.
pub(super) fn words(review: &Review, text: &Text) -> (String, String) {
    let number = format!("#{}", review.shown.0 + 1);
    let Some(own) = review.judgements.get(review.shown.0) else {
        return (number, text.get("not-reviewed"));
    };
    if review.along > 0 {
        return (
            format!(
                "{number} · {} {}/{}",
                text.get("better-line"),
                review.along,
                own.best.moves.len()
            ),
            String::new(),
        );
    }
    let loss = if own.verdict > Verdict::Best {
        format!(" -{}", own.loss)
    } else {
        String::new()
    };
    let marked = (own.verdict > Verdict::Best).then(|| text.get("better-marked"));
    let words = [own.reason.map(|reason| text.reason(reason)), marked];
    (
        format!("{number} · {}{loss}", text.verdict(own.verdict)),
        words.into_iter().flatten().collect::<Vec<_>>().join(" "),
    )
}

pub(super) fn view(review: &Review, cx: &Context, p: &mut Painter<'_>) {
    let (layout, text, done) = (
        Layout::new(review, cx),
        &cx.look.text,
        review.judgements.len(),
    );
    let accent = view_board(review, &layout.stage, p);
    let progress = if done < review.moves() {
        format!(" {}%", 100 * done / review.moves())
    } else {
        String::new()
    };
    let room = layout.title.inset(p.space(0.4, 0.5), 0.0);
    p.write(
        &(text.get("review") + &progress),
        room,
        Font::HEADING,
        p.theme.readable(accent),
        Align::Left,
    );
    let faults = review
        .faults
        .map(|faults| format!("{} {faults}", text.get("finesse-faults")));
    let summary = [
        accuracy(review.judgements.iter()).map(|share| text.accuracy(share)),
        faults,
    ];
    let summary = summary
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ");
    p.write(
        &summary,
        layout.summary,
        Font::SMALL,
        p.theme.text,
        Align::Left,
    );
    view_graph(review, layout.graph, p);
    let (heading, said) = words(review, text);
    let verdict = review
        .judgements
        .get(review.shown.0)
        .filter(|_| review.along == 0)
        .map(|own| own.verdict);
    p.write(
        &heading,
        layout.heading,
        Font::bold(0.8),
        verdict.map_or(p.theme.text, |own| colour(own, &p.theme)),
        Align::Left,
    );
    p.paragraph(&said, layout.words, Font::BODY, p.theme.text, Align::Left);
    for button in &layout.buttons {
        button.view(false, accent, p);
        let (icon, ink) = match button.choice {
            Choice::Leave | Choice::Step(..0) => (Icon::Left, p.theme.text),
            Choice::Step(_) => (Icon::Right, p.theme.text),
            Choice::Leap(way) => (
                if way < 0 { Icon::Up } else { Icon::Down },
                colour(Verdict::Mistake, &p.theme),
            ),
            _ => continue,
        };
        p.icon(icon, button.rect.centre(), 0.8, ink);
    }
}

/// The played move is drawn solid, and the better one as a ghost. Returns the game's colour.
fn view_board(review: &Review, layout: &StageLayout, p: &mut Painter<'_>) -> tilefall_draw::Colour {
    let ((index, turn), grid) = (&review.shown, &layout.grid);
    let (judgement, mut visible) = (review.judgements.get(*index), turn.visible.clone());
    let line = judgement.map_or(&[][..], |own| &own.best.moves);
    for made in line.iter().take(review.along.saturating_sub(1)) {
        (visible.board, visible.falling, visible.hold) =
            (made.after(&turn.rules, &visible.board).board, None, None);
        visible.next.clear();
    }
    visible
        .falling
        .iter_mut()
        .for_each(|falling| falling.landing.clear());
    let stage = Stage::new(turn.rules.clone(), visible, Counts::default());
    stage.game().view(&stage, layout, p);
    stage.view_meter(grid, p);
    let ink = judgement.map_or(p.theme.text, |own| colour(own.verdict, &p.theme));
    match &turn.played {
        _ if review.along > 0 => {}
        Move::Place(cells, _) => cells.iter().for_each(|&(pos, tile)| {
            p.sprite(stage.game().sprite(tile, p), grid.cell(pos.into()));
            p.sprite(Sprite::new(Shape::Cursor, ink), grid.cell(pos.into()));
        }),
        ball => stage.view_move(ball, ink, layout, p),
    }
    let is_possible = |own: &&Move| match **own {
        Move::Ball(from, to) => Routes::from(from, &stage.visible.board).reaches(to),
        Move::Place(..) => true,
    };
    let is_news = review.along > 0 || judgement.is_some_and(|own| own.verdict > Verdict::Best);
    if let Some(better) = line
        .get(review.along.saturating_sub(1))
        .filter(is_possible)
        .filter(|_| is_news)
    {
        stage.view_move(better, p.theme.good, layout, p);
    }
    stage.accent()
}

/// The position's value through the game, over a bar that has each move's verdict.
fn view_graph(review: &Review, mut area: Rect, p: &mut Painter<'_>) {
    p.panel(area, p.theme.well);
    let bar = area.take_bottom(p.space(0.5, 1.0));
    let mut values: Vec<i32> = review.judgements.iter().map(|own| own.best.value).collect();
    values.sort_unstable();
    // A lost position is worth so little that it would flatten all the rest.
    let (Some(&low), Some(&high)) = (values.get(values.len() / 20), values.last()) else {
        return;
    };
    let (moves, step) = (review.moves(), p.scene.surface.step);
    let count = moves.min((area.w / p.space(0.12, 0.5)) as usize).max(1);
    for column in 0..count {
        let range = column * moves / count..(column + 1) * moves / count;
        let is_shown = range.contains(&review.shown.0);
        let Some(worst) = review
            .judgements
            .iter()
            .take(range.end)
            .skip(range.start)
            .max_by_key(|own| own.loss)
        else {
            break;
        };
        let share =
            0.12 + 0.8 * ((worst.best.value - low) as f32 / (high - low).max(1) as f32).max(0.0);
        let rect = area
            .column(column, count, 0.0)
            .take_bottom((area.h * share).max(step.h));
        p.fill(
            p.scene.snap(rect),
            if is_shown {
                p.theme.text
            } else {
                p.theme.accent.mix(p.theme.well, 0.5)
            },
        );
        let mark = p.scene.snap(bar.column(column, count, 0.0));
        if p.scene.is_coarse() {
            let sign = ["", "", "-", "?", "!"][worst.verdict as usize];
            p.write(
                sign,
                mark,
                Font::STRONG,
                colour(worst.verdict, &p.theme),
                Align::Left,
            );
        } else if worst.verdict >= Verdict::Inaccuracy {
            let height = mark.h * (worst.verdict as usize - 1) as f32 / 3.0;
            p.fill(
                { mark }.take_bottom(height),
                colour(worst.verdict, &p.theme),
            );
        }
    }
}
