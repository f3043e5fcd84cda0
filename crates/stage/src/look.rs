//! All that a picture depends on besides the game: the style, the language and the time.

use std::rc::Rc;

use tilefall_locale::Text;
use tilefall_rules::Millis;
use tilefall_ui::Style;

/// What animations go by.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The time on whichever clock the stage is run by: the host's, or a replay's.
    pub now: Millis,
    /// Whether the player has asked for only the motion that tells something.
    pub reduced_motion: bool,
}

/// How one frame looks.
#[derive(Clone)]
pub struct Look {
    /// The scene and the colours.
    pub style: Style,
    /// The language.
    pub text: Rc<Text>,
    /// The time.
    pub timing: Timing,
}

impl Look {
    /// The same look at another time, or on another clock.
    pub fn at(&self, now: Millis) -> Self {
        let mut look = self.clone();
        look.timing.now = now;
        look
    }

    /// Whether things glide, swell and fade, rather than jump.
    pub(crate) fn glides(&self) -> bool {
        !self.style.scene.is_coarse() && !self.timing.reduced_motion
    }
}
