//! What a player has pulled off: counted for the result, and called out as it happens.

use tilefall_draw::{Align, Colour, Rect};
use tilefall_rules::{Clear, Event, Millis, Rules, Spin};

use super::effects::{Span, ease_out};
use crate::Wake;
use crate::ui::{Font, Look, Painter};

const SHOWN_MS: u64 = 1800;
const ARRIVE_MS: u64 = 160;
const LEAVE_MS: u64 = 300;

const PLAIN: Colour = Colour::hex(0x6fdcf5);
const SPIN: Colour = Colour::hex(0xd48bff);
const GOLD: Colour = Colour::hex(0xffd24d);
const STREAK: Colour = Colour::hex(0x6fe89b);
const FAULT: Colour = Colour::hex(0xff8a8a);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub(crate) spins: u32,
    pub(crate) quads: u32,
    pub(crate) best_combo: u32,
    /// Perfect clears, or all clears.
    pub(crate) empties: u32,
    /// Pieces that took more presses than they needed, where the whole game has been seen.
    pub(crate) faults: Option<u32>,
    /// The presses for the piece that is about to lock.
    pub(crate) presses: Option<u32>,
}

impl Counts {
    /// For a finesse fault, returns the presses that would have done.
    pub(crate) fn note(&mut self, event: &Event, rules: &Rules) -> Option<u32> {
        match event {
            Event::Steered(presses) => self.presses = Some(*presses),
            Event::Locked(cells) => {
                let (presses, faults) = (self.presses.take()?, self.faults.as_mut()?);
                let fewest = rules
                    .blocks()?
                    .fewest_presses(cells)
                    .filter(|&fewest| fewest < presses)?;
                *faults += 1;
                return Some(fewest);
            }
            Event::Cleared(clear) => {
                self.spins += u32::from(clear.spin.is_some());
                self.quads += u32::from(clear.lines >= 4);
                self.best_combo = self.best_combo.max(clear.combo);
                self.empties += u32::from(clear.perfect);
            }
            Event::AllClear => self.empties += 1,
            _ => {}
        }
        None
    }
}

/// A message and its `$n`, or with no message just the number.
struct Line {
    id: Option<&'static str>,
    n: u64,
    colour: Colour,
    large: bool,
}

impl Line {
    fn small(id: &'static str, n: u32, colour: Colour) -> Self {
        Self {
            id: Some(id),
            n: n.into(),
            colour,
            large: false,
        }
    }

    fn large(id: &'static str, n: u32, colour: Colour) -> Self {
        Self {
            large: true,
            ..Self::small(id, n, colour)
        }
    }

    fn points(n: u64) -> Option<Self> {
        (n > 0).then_some(Self {
            id: None,
            n,
            colour: GOLD,
            large: false,
        })
    }
}

#[derive(Default)]
pub(crate) struct Callouts {
    lines: Vec<Line>,
    since: Millis,
}

impl Callouts {
    /// `chains` says whether a pop is a step of a chain, or a line of balls.
    pub(crate) fn note(&mut self, event: &Event, chains: bool, now: Millis) {
        let lines = match event {
            Event::Cleared(clear) => clear_lines(clear),
            Event::Popped(pop) if chains => {
                let chain =
                    Line::large("chain", pop.chain, if pop.chain < 5 { PLAIN } else { SPIN });
                [(pop.chain > 1).then_some(chain), Line::points(pop.points)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            Event::Popped(pop) => {
                let line = Line::large("in-a-line", pop.cells.len() as u32, PLAIN);
                [Some(line), Line::points(pop.points)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            Event::AllClear => vec![Line::large("all-clear", 0, GOLD)],
            Event::LevelUp(level) => vec![Line::small("level-up", *level, STREAK)],
            _ => return,
        };
        // A level that comes with a clear joins its call-out.
        if now != self.since || !matches!(event, Event::LevelUp(_)) {
            self.lines.clear();
        }
        self.lines.extend(lines);
        self.since = now;
    }

    pub(crate) fn note_fault(&mut self, fewest: u32, now: Millis) {
        let lines = [
            Line::small("finesse-fault", 0, FAULT),
            Line::small("fewest-keys", fewest, FAULT),
        ];
        *self = Self {
            lines: lines.into(),
            since: now,
        };
    }

    fn spans(&self) -> (Span, Span) {
        (
            Span::new(self.since, ARRIVE_MS),
            Span::new(self.since + Millis(SHOWN_MS - LEAVE_MS), LEAVE_MS),
        )
    }

    pub(crate) fn wake(&self, look: &Look) -> Wake {
        let ((arrive, leave), now) = (self.spans(), look.now);
        match () {
            () if self.lines.is_empty() || now >= leave.end() => Wake::Never,
            () if !look.glides() => Wake::At(leave.end()),
            () if now < arrive.end() || now >= leave.start => Wake::NextFrame,
            () => Wake::At(leave.start),
        }
    }

    pub(crate) fn view(&self, mut area: Rect, align: Align, p: &mut Painter<'_>) {
        let (arrive, leave) = self.spans();
        let (arrived, left) = (ease_out(arrive.progress(p.now)), leave.progress(p.now));
        let (opacity, rise) = if p.glides() {
            (1.0 - left, 0.5 * (1.0 - arrived))
        } else {
            (1.0, 0.0)
        };
        for line in self.lines.iter().filter(|_| left < 1.0) {
            let points = || format!("+{}", p.text.number(line.n));
            let text = line
                .id
                .map_or_else(points, |id| p.text.count(id, line.n))
                .to_uppercase();
            let font = Font::bold(if line.large { 0.98 } else { 0.62 });
            let rect = area
                .take_top(p.space(font.size * 1.3, 1.0))
                .shifted(0.0, rise * p.scene.unit);
            if rect.h >= p.space(font.size, 1.0) {
                p.write(
                    &text,
                    rect,
                    font,
                    p.theme.readable(line.colour).faded(opacity),
                    align,
                );
            }
        }
    }
}

fn clear_lines(clear: &Clear) -> Vec<Line> {
    let spin = clear.spin.map(|spin| {
        if spin == Spin::Mini {
            "spin-mini"
        } else {
            "spin-full"
        }
    });
    let size =
        ["clear-1", "clear-2", "clear-3", "clear-4"].get(clear.lines.wrapping_sub(1) as usize);
    let size = size.copied().or((clear.lines > 0).then_some("clear-many"));
    let lines = [
        clear
            .back_to_back
            .then(|| Line::small("back-to-back", 0, GOLD)),
        spin.map(|id| Line::large(id, 0, SPIN)),
        size.map(|id| Line::large(id, clear.lines, if spin.is_some() { SPIN } else { PLAIN })),
        (clear.combo > 0).then(|| Line::small("combo", clear.combo, STREAK)),
        clear.perfect.then(|| Line::small("perfect-clear", 0, GOLD)),
    ];
    lines.into_iter().flatten().collect()
}
