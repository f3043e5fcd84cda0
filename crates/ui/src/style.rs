//! What everything is drawn with: the scene, the colours, and the named sizes of space and type.

use std::rc::Rc;

use tilefall_draw::{Measure, Scene};

use crate::theme::Theme;

/// The side of the smallest control that a finger can hit, in CSS pixels.
const MIN_TARGET: f32 = 44.0;
/// Controls and their text stop shrinking with the scene at this unit, in CSS pixels.
const MIN_UNIT: f32 = 24.0;

/// The look of one frame.
#[derive(Clone)]
pub struct Style {
    /// The surface, and the part of it that holds content.
    pub scene: Scene,
    /// The colours.
    pub theme: Theme,
    /// Whether whatever a colour tells must also be told by a symbol.
    pub marks: bool,
    /// Measures text as the host will draw it.
    pub measure: Rc<dyn Measure>,
}

/// A size of type, and a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// In units of the scene.
    pub size: f32,
    /// Whether it is bold.
    pub bold: bool,
}

impl Font {
    /// Details and hints.
    pub const SMALL: Self = Self::regular(0.52);
    /// Running text.
    pub const BODY: Self = Self::regular(0.6);
    /// The words on a control.
    pub const LABEL: Self = Self::bold(0.56);
    /// Text that stands out from the body.
    pub const STRONG: Self = Self::bold(0.62);
    /// The head of a section.
    pub const HEADING: Self = Self::bold(0.86);
    /// The name of a screen.
    pub const TITLE: Self = Self::bold(1.1);
    /// The one figure that a screen is about.
    pub const HUGE: Self = Self::bold(1.9);

    /// Regular type of any size.
    pub const fn regular(size: f32) -> Self {
        Self { size, bold: false }
    }

    /// Bold type of any size.
    pub const fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }
}

/// A named amount of space between or around elements.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gap {
    /// No space.
    #[default]
    None,
    /// Between the rows of a list. In a terminal it is a column, but no line.
    Small,
    /// Between groups. In a terminal it is a column, or a line.
    Medium,
    /// Between the parts of a screen. In a terminal it is two columns, or a line.
    Large,
}

/// A length that is given for both kinds of surface, since characters can afford only whole cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    /// Where there are pixels: in units, each about a line of text.
    pub units: f32,
    /// In a terminal: in columns if it is a width, and in lines if it is a height.
    pub cells: u16,
}

impl Length {
    /// So many units on pixels, or so many character cells.
    pub const fn new(units: f32, cells: u16) -> Self {
        Self { units, cells }
    }
}

impl Gap {
    pub(crate) fn across(self) -> Length {
        match self {
            Self::None => Length::new(0.0, 0),
            Self::Small => Length::new(0.2, 1),
            Self::Medium => Length::new(0.45, 1),
            Self::Large => Length::new(0.8, 2),
        }
    }

    pub(crate) fn down(self) -> Length {
        let cells = match self {
            Self::None | Self::Small => 0,
            Self::Medium | Self::Large => 1,
        };
        Length::new(self.across().units, cells)
    }
}

impl Style {
    /// The default look on a scene.
    pub fn new(scene: Scene, measure: Rc<dyn Measure>) -> Self {
        Self {
            scene,
            theme: Theme::DARK,
            marks: false,
            measure,
        }
    }

    /// A distance in a game's scene, in its units: `fine` on pixels, and `coarse` in a terminal.
    pub fn space(&self, fine: f32, coarse: f32) -> f32 {
        let units = if self.scene.is_coarse() { coarse } else { fine };
        self.scene.unit * units
    }

    /// The width of a line of text in a game's scene.
    pub fn text_width(&self, text: &str, font: Font) -> f32 {
        self.measure
            .width(text, font.size * self.scene.unit, font.bold)
    }

    /// The unit of controls and their text. A board shrinks to fit any window; these must not.
    pub(crate) fn unit(&self) -> f32 {
        self.scene.unit.max(MIN_UNIT * self.scene.surface.scale)
    }

    pub(crate) fn font_size(&self, font: Font) -> f32 {
        font.size * self.unit()
    }

    pub(crate) fn label_width(&self, text: &str, font: Font) -> f32 {
        self.measure.width(text, self.font_size(font), font.bold)
    }

    pub(crate) fn line_height(&self, font: Font) -> f32 {
        self.height(Length::new(font.size * 1.36, 1))
    }

    /// A width in surface units, on the surface's steps.
    pub fn width(&self, length: Length) -> f32 {
        self.resolve(length, self.scene.surface.step.w)
    }

    /// A height in surface units, on the surface's steps.
    pub fn height(&self, length: Length) -> f32 {
        self.resolve(length, self.scene.surface.step.h)
    }

    fn resolve(&self, length: Length, step: f32) -> f32 {
        if self.scene.is_coarse() {
            f32::from(length.cells) * step
        } else {
            (length.units * self.unit()).round()
        }
    }

    /// The least height of a control, which on pixels is also its least width.
    pub(crate) fn target(&self) -> f32 {
        if self.scene.is_coarse() {
            return self.scene.surface.step.h;
        }
        let least = MIN_TARGET * self.scene.surface.scale;
        (1.55 * self.unit()).max(least).ceil()
    }
}
