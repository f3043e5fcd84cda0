//! The reviewed move on its board, and the chart of the whole game.

use tilefall_bots::Move;
use tilefall_bots::review::{Judgement, Turn, Verdict};
use tilefall_client::Review;
use tilefall_draw::{Align, Rect};
use tilefall_rules::lines::Routes;
use tilefall_stage::{Counts, Stage, StageLayout};
use tilefall_ui::{Font, Length, Painter};

use crate::env::Env;
use crate::parts::verdict_colour;

/// The move that is shown.
pub(super) struct Shown {
    /// From 0.
    pub(super) index: usize,
    pub(super) turn: Turn,
    /// How many moves of the better line are in sight, in place of the played one.
    pub(super) line_step: usize,
}

/// The played move is drawn solid, and the better one as a ghost.
pub(super) fn paint_board(
    shown: &Shown,
    judgement: Option<&Judgement>,
    area: Rect,
    env: Env<'_>,
    painter: &mut Painter<'_>,
) {
    let turn = &shown.turn;
    let line = judgement.map_or(&[][..], |judgement| &judgement.best.moves);
    let moves_made = shown.line_step.saturating_sub(1);

    let mut visible = turn.visible.clone();
    for made in line.iter().take(moves_made) {
        visible.board = made.after(&turn.rules, &visible.board).board;
        visible.falling = None;
        visible.hold = None;
        visible.next.clear();
    }
    if let Some(falling) = &mut visible.falling {
        falling.landing.clear();
    }
    let stage = Stage::new(turn.rules.clone(), visible, Counts::default());
    let layout = StageLayout::study(&turn.rules, area, env.look);
    stage.paint(&layout, env.look, painter);

    let verdict = judgement.map(|judgement| judgement.verdict);
    if shown.line_step == 0 {
        let ink = verdict.map_or(env.theme().text, |verdict| {
            verdict_colour(verdict, env.theme())
        });
        stage.paint_played(&turn.played, ink, &layout, env.look, painter);
    }
    // Further along a line of balls, the board lacks those that would have appeared meanwhile.
    let is_possible = |choice: &Move| match *choice {
        Move::Ball(from, to) => Routes::from(from, &stage.visible().board).reaches(to),
        Move::Place(..) => true,
    };
    let differs = shown.line_step > 0 || verdict > Some(Verdict::Best);
    if let Some(better) = line.get(moves_made)
        && differs
        && is_possible(better)
    {
        stage.paint_move(better, env.theme().good, &layout, env.look, painter);
    }
}

/// The position's value through the game, over a strip that has each move's verdict.
pub(super) fn paint_chart(
    review: &Review,
    shown: usize,
    mut area: Rect,
    painter: &mut Painter<'_>,
) {
    let style = painter.style;
    let theme = &style.theme;
    painter.panel(area, theme.well);
    let strip = area.take_bottom(style.height(Length::new(0.5, 1)));

    let judgements = review.judgements();
    let mut values: Vec<i32> = judgements
        .iter()
        .map(|judgement| judgement.best.value)
        .collect();
    values.sort_unstable();
    let Some(&highest) = values.last() else {
        return;
    };
    // A lost position is worth so little that it would flatten all the rest.
    let lowest = values[values.len() / 20];
    let spread = (highest as f32 - lowest as f32).max(1.0);

    let moves = review.moves();
    let columns = moves
        .min((area.w / style.width(Length::new(0.12, 1))) as usize)
        .max(1);
    for column in 0..columns {
        let range = column * moves / columns..(column + 1) * moves / columns;
        let judged = judgements.iter().take(range.end).skip(range.start);
        let Some(worst) = judged.max_by_key(|judgement| judgement.loss) else {
            break;
        };

        let share = 0.12 + 0.8 * ((worst.best.value as f32 - lowest as f32) / spread).max(0.0);
        let height = (area.h * share).max(style.scene.surface.step.h);
        let bar = area.column(column, columns, 0.0).take_bottom(height);
        let colour = if range.contains(&shown) {
            theme.text
        } else {
            theme.accent.mix(theme.well, 0.5)
        };
        painter.fill(style.scene.snap(bar), colour);

        let mut mark = style.scene.snap(strip.column(column, columns, 0.0));
        let (sign, thirds) = match worst.verdict {
            Verdict::Best | Verdict::Good => continue,
            Verdict::Inaccuracy => ("-", 1.0),
            Verdict::Mistake => ("?", 2.0),
            Verdict::Blunder => ("!", 3.0),
        };
        let colour = verdict_colour(worst.verdict, theme);
        if style.scene.is_coarse() {
            painter.write(sign, mark, Font::STRONG, colour, Align::Left);
        } else {
            painter.fill(mark.take_bottom(mark.h * thirds / 3.0), colour);
        }
    }
}
