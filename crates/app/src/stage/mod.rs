//! The picture of one game: what is visible of it, and what its events have set in motion.

pub(crate) mod effects;
mod feats;
mod glide;
mod layout;
mod marks;
mod reel;

use tilefall_draw::{Align, Colour, Rect};
use tilefall_rules::{Event, GameKind, Millis, Rules, Visible};

use self::effects::{Effects, Span};
use self::feats::Callouts;
pub(crate) use self::feats::Counts;
use self::glide::Glide;
pub(crate) use self::layout::StageLayout;
pub(crate) use self::reel::{AFTERGLOW, Reel};
use crate::Wake;
use crate::games::{self, GameView};
use crate::text::Text;
use crate::ui::{Font, Look, Painter};

pub(crate) struct Stage {
    pub(crate) rules: Rules,
    pub(crate) visible: Visible,
    pub(crate) effects: Effects,
    pub(crate) glide: Glide,
    pub(crate) counts: Counts,
    /// Rows that were just cleared, and the time in which the stack comes down over them.
    pub(crate) collapse: (Vec<i32>, Span),
    callouts: Callouts,
}

impl Stage {
    pub(crate) fn new(rules: Rules, visible: Visible, counts: Counts) -> Self {
        let (glide, collapse, callouts) = Default::default();
        Self {
            effects: Effects::new(&visible.board),
            rules,
            visible,
            glide,
            counts,
            collapse,
            callouts,
        }
    }

    pub(crate) fn game(&self) -> &'static dyn GameView {
        games::of(self.rules.game())
    }

    /// Takes in what has happened, and the game as it is afterwards.
    pub(crate) fn show(&mut self, events: &[(Millis, Event)], visible: Visible, look: &Look) {
        let now = look.now;
        self.effects.calm = look.calm;
        let chains = self.rules.game() == GameKind::Chains;
        let new_piece = events
            .iter()
            .any(|(_, event)| matches!(event, Event::Ready(_) | Event::Held));
        match (&self.visible.falling, &visible.falling) {
            (Some(from), Some(to)) if !new_piece => self.glide.follow(from, to, chains, now),
            _ => self.glide = Glide::default(),
        }
        let mut cue = Millis::ZERO;
        for (at, event) in events {
            // An event may have to wait for the picture of the one before it.
            cue = cue.max(now - (visible.progress.time - *at));
            if let Some(fewest) = self
                .counts
                .note(event, &self.rules)
                .filter(|_| !self.rules.is_timed())
            {
                self.callouts.note_fault(fewest, cue);
            }
            self.callouts.note(event, chains, cue);
            cue = self.game().animate(self, event, cue);
        }
        self.visible = visible;
    }

    /// Stops whatever is moving.
    pub(crate) fn rest(&mut self) {
        self.effects.clear_all();
        (self.glide, self.collapse) = Default::default();
    }

    pub(crate) fn wake(&self, look: &Look) -> Wake {
        let gliding = if look.glides() {
            self.glide.end()
        } else {
            Millis::ZERO
        };
        let moving = look.now < self.effects.quiet_from().max(gliding) || self.effects.any_loops();
        if moving {
            Wake::NextFrame
        } else {
            self.callouts.wake(look)
        }
    }

    /// The steps in which the shown clock moves, if there is one.
    pub(crate) fn clock_step(&self, look: &Look) -> Option<Millis> {
        self.rules
            .is_timed()
            .then_some(Millis(if look.scene.is_coarse() { 1000 } else { 100 }))
    }

    /// The time as the shown clock has it, so that rates change only when it does.
    pub(crate) fn shown_time(&self, look: &Look) -> Millis {
        let (progress, step) = (
            self.visible.progress,
            self.clock_step(look).map_or(1, |step| step.0),
        );
        if progress.is_over() {
            progress.time
        } else {
            Millis(progress.time.0 / step * step)
        }
    }

    /// The clock's label and value: it counts down where there is a limit.
    pub(crate) fn clock(&self, look: &Look) -> Option<(&'static str, String)> {
        let (places, time) = (
            usize::from(self.clock_step(look)?.0 < 1000),
            self.shown_time(look),
        );
        Some(match self.rules.time_limit() {
            Some(limit) => ("time-left", look.text.time(limit - time, places)),
            None => ("time", look.text.time(time, places)),
        })
    }

    pub(crate) fn title(&self, text: &Text) -> String {
        text.title(self.rules.game(), self.rules.mode())
    }

    pub(crate) fn accent(&self) -> Colour {
        self.game().accent()
    }

    pub(crate) fn view(&self, layout: &StageLayout, p: &mut Painter<'_>) {
        // A board with nothing about it is small, and its glow would lie over its neighbour.
        if layout.next.w > 0.0 {
            p.glow(
                layout.grid.rect.centre(),
                p.scene.content.h * 1.5,
                self.accent().faded(0.15),
            );
        }
        self.game().view(self, layout, p);
        self.view_meter(&layout.grid, p);
        let stats = if layout.is_of_a_match() {
            self.match_stats(p)
        } else {
            self.game().stats(self, p)
        };
        if p.scene.is_portrait() {
            let strip = Rect {
                w: layout.stats.w - 1.9 * p.scene.unit,
                ..layout.stats
            };
            for (index, stat) in stats.iter().take(3).enumerate().filter(|_| strip.w > 0.0) {
                view_stat(
                    stat,
                    strip.column(index, 3, 0.2 * p.scene.unit),
                    Align::Centre,
                    p,
                );
            }
        } else {
            let height = p.space(1.95, 2.0);
            let shown = stats.len().min((layout.stats.h / height + 0.01) as usize);
            let mut column = { layout.stats }.take_bottom(shown as f32 * height);
            for stat in &stats[..shown] {
                view_stat(stat, column.take_top(height), Align::Right, p);
            }
        }
        let is_on_board = layout.is_of_a_match() || p.scene.is_portrait();
        self.callouts.view(
            layout.callouts,
            if is_on_board {
                Align::Centre
            } else {
                Align::Right
            },
            p,
        );
    }

    fn match_stats(&self, look: &Look) -> games::Stats {
        let (waiting, announced) = self.incoming();
        let counts = [("incoming", waiting + announced), ("attack", self.attack())];
        counts
            .into_iter()
            .map(|(id, count)| (id, look.text.number(count)))
            .chain(self.clock(look))
            .collect()
    }
}

fn view_stat((id, value): &(&str, String), mut rect: Rect, align: Align, p: &mut Painter<'_>) {
    rect.take_top(p.space(0.2, 0.0));
    p.label(id, rect.take_top(p.space(0.6, 1.0)), align);
    p.write(value, rect, Font::HEADING, p.theme.text, align);
}
