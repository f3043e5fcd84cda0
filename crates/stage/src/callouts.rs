//! The words that flash up when a player pulls something off.

use tilefall_draw::Colour;
use tilefall_locale::Text;
use tilefall_rules::Millis;
use tilefall_ui::Font;

use crate::canvas::Canvas;
use crate::layout::TextPlace;
use crate::lettering::{fit_phrase, shrunk};
use crate::look::Look;
use crate::motion::span::{Span, swell};
use crate::wake::Wake;

/// How long a call-out is shown, its arrival and its fading included.
const LIFETIME: Millis = Millis(1800);
const ARRIVAL: Millis = Millis(160);
const FADING: Millis = Millis(300);

pub(crate) const PLAIN: Colour = Colour::hex(0x6fdcf5);
pub(crate) const RARE: Colour = Colour::hex(0xd48bff);
pub(crate) const GOLD: Colour = Colour::hex(0xffd24d);
pub(crate) const STREAK: Colour = Colour::hex(0x6fe89b);
pub(crate) const SURGE: Colour = Colour::hex(0xff6ad5);
const FAULT: Colour = Colour::hex(0xff8a8a);

const SMALL: Font = Font::bold(0.62);
const LARGE: Font = Font::bold(0.9);
/// A line's type grows by this share with each rank of its feat.
const GROWTH: f32 = 0.17;
const HIGHEST_RANK: u32 = 6;
/// The distance from one line to the next, in sizes of their type.
const LEADING: f32 = 1.3;

/// The colour of a step of a chain.
pub(crate) fn chain_colour(step: u32) -> Colour {
    match step {
        ..5 => PLAIN,
        5..9 => RARE,
        9.. => GOLD,
    }
}

/// One line of a call-out. It is put into words only when painted, in that frame's language.
pub struct CalloutLine {
    /// The id of its message. With none, the number is shown as points.
    message: Option<&'static str>,
    /// The message's `$n`.
    number: u64,
    colour: Colour,
    font: Font,
    /// How much larger than its font it is written where there is room, as a share of that.
    growth: f32,
    /// Whether a banner across the board says the same, where there is one.
    has_banner: bool,
}

impl CalloutLine {
    pub(crate) fn small(message: &'static str, colour: Colour) -> Self {
        Self {
            message: Some(message),
            number: 0,
            colour,
            font: SMALL,
            growth: 0.0,
            has_banner: false,
        }
    }

    pub(crate) fn large(message: &'static str, colour: Colour) -> Self {
        Self {
            font: LARGE,
            ..Self::small(message, colour)
        }
    }

    pub(crate) fn counting(self, number: u32) -> Self {
        Self {
            number: number.into(),
            ..self
        }
    }

    /// Larger, for a greater feat. Rank 0 is an ordinary one.
    pub(crate) fn grown(self, rank: u32) -> Self {
        let growth = GROWTH * rank.min(HIGHEST_RANK) as f32;
        Self { growth, ..self }
    }

    pub(crate) fn with_banner(self) -> Self {
        Self {
            has_banner: true,
            ..self
        }
    }

    /// The line for some points, unless there are none.
    pub(crate) fn points(points: u64) -> Option<Self> {
        (points > 0).then_some(Self {
            message: None,
            number: points,
            colour: GOLD,
            font: SMALL,
            growth: 0.0,
            has_banner: false,
        })
    }

    /// Its font, grown and scaled as far as it stays on one line and takes no more than the spare
    /// height.
    fn font_for(
        &self,
        words: &str,
        scale: f32,
        width: f32,
        spare_height: f32,
        canvas: &Canvas<'_, '_>,
    ) -> Font {
        let wanted = self.font.size * (1.0 + self.growth) * scale;
        if canvas.scene().is_coarse() || wanted <= self.font.size {
            return self.font;
        }
        let highest = self.font.size + spare_height / (LEADING * canvas.scene().unit);
        let widest = shrunk(
            words,
            Font::bold(wanted.min(highest)),
            width,
            &canvas.look.style,
        );
        Font::bold(widest.size.max(self.font.size))
    }

    fn words(&self, text: &Text) -> String {
        match self.message {
            Some(id) => text.count(id, self.number).to_uppercase(),
            None => format!("+{}", text.number(self.number)),
        }
    }
}

/// The latest call-out.
#[derive(Default)]
pub(crate) struct Callout {
    lines: Vec<CalloutLine>,
    start: Millis,
    pub(crate) is_fault: bool,
}

impl Callout {
    pub(crate) fn new(lines: Vec<CalloutLine>, start: Millis) -> Self {
        Self {
            lines,
            start,
            is_fault: false,
        }
    }

    pub(crate) fn finesse_fault(fewest_presses: u32, start: Millis) -> Self {
        let lines = vec![
            CalloutLine::small("finesse-fault", FAULT),
            CalloutLine::small("fewest-keys", FAULT).counting(fewest_presses),
        ];
        Self {
            lines,
            start,
            is_fault: true,
        }
    }

    /// Calls out a new level. One that comes with a clear joins the clear's call-out.
    pub(crate) fn add_level(&mut self, level: u32, start: Millis) {
        if start != self.start {
            *self = Self::new(Vec::new(), start);
        }
        let line = CalloutLine::small("level-up", STREAK).counting(level);
        self.lines.push(line);
    }

    fn arrival(&self) -> Span {
        Span::new(self.start, ARRIVAL)
    }

    fn fading(&self) -> Span {
        Span::new(self.start + LIFETIME - FADING, FADING)
    }

    fn is_shown(&self, now: Millis) -> bool {
        !self.lines.is_empty() && now < self.fading().end()
    }

    pub(crate) fn wake(&self, look: &Look) -> Wake {
        let now = look.timing.now;
        if !self.is_shown(now) {
            Wake::Never
        } else if !look.glides() {
            Wake::At(self.fading().end())
        } else if now < self.arrival().end() || now >= self.fading().start {
            Wake::NextFrame
        } else {
            Wake::At(self.fading().start)
        }
    }

    /// The message of the line that has a banner.
    pub(crate) fn banner(&self) -> Option<&'static str> {
        self.lines.iter().find(|line| line.has_banner)?.message
    }

    /// Paints as many lines, from the first, as there is room for. None repeats a shown banner.
    pub(crate) fn paint(&self, place: TextPlace, shows_banner: bool, canvas: &mut Canvas<'_, '_>) {
        let now = canvas.now();
        if !self.is_shown(now) {
            return;
        }
        let mut opacity = 1.0;
        let mut scale = 1.0;
        if canvas.glides() {
            opacity -= self.fading().progress(now);
            scale = swell(self.arrival().progress(now));
        }
        let mut room = place.rect;
        let is_wanted = |line: &&CalloutLine| !(line.has_banner && shows_banner);
        let lines = self.lines.iter().filter(is_wanted);
        let usual_height: f32 = lines.clone().map(|line| pitch(line.font, canvas)).sum();
        let mut spare_height = (room.h - usual_height).max(0.0);
        for line in lines {
            let words = line.words(canvas.text());
            let font = line.font_for(&words, scale, room.w, spare_height, canvas);
            let fitted = fit_phrase(&words, font, room.w, &canvas.look.style);
            let is_wrapped = fitted.lines.len() > 1;
            let usual_pitch = pitch(line.font, canvas);
            let mut pitch = pitch(fitted.font, canvas);
            if !is_wrapped {
                pitch = pitch.max(usual_pitch);
            } else if fitted.lines.len() as f32 * pitch > room.h {
                return;
            }
            spare_height = (spare_height + usual_pitch - pitch).max(0.0);
            let colour = canvas.theme().readable(line.colour).faded(opacity);
            for part in fitted.lines {
                canvas.line(part, room.take_top(pitch), fitted.font, colour, place.align);
            }
        }
    }
}

fn pitch(font: Font, canvas: &Canvas<'_, '_>) -> f32 {
    canvas.space(font.size * LEADING, 1.0)
}
