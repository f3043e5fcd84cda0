//! The colours of everything but the pieces.

use tilefall_draw::Colour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Theme {
    pub(crate) background: Colour,
    /// Buttons and cards.
    pub(crate) panel: Colour,
    /// Behind the pieces.
    pub(crate) well: Colour,
    pub(crate) line: Colour,
    pub(crate) text: Colour,
    pub(crate) muted: Colour,
    pub(crate) accent: Colour,
    pub(crate) good: Colour,
    pub(crate) bad: Colour,
    pub(crate) warning: Colour,
    /// How strong glows and other ornament are, from 0 to 1.
    pub(crate) ornament: f32,
}

impl Theme {
    pub(crate) const DARK: Self = Self {
        background: Colour::hex(0x0e1120),
        panel: Colour::hex(0x1d2239),
        well: Colour::hex(0x070912),
        line: Colour::hex(0x4a5278),
        text: Colour::hex(0xf0f2fb),
        muted: Colour::hex(0x99a1c2),
        accent: Colour::hex(0x8f9dff),
        good: Colour::hex(0x5fe08a),
        bad: Colour::hex(0xff4d5e),
        warning: Colour::hex(0xffcf5c),
        ornament: 1.0,
    };

    /// A bright colour, made dark enough to read as text if the background is light.
    pub(crate) fn readable(&self, colour: Colour) -> Colour {
        if self.background.lightness() > 0.5 { colour.mix(Colour::BLACK, 0.42) } else { colour }
    }
}
