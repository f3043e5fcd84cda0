//! What a terminal can show, judged from the environment without asking it anything.

use tilefall_draw::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
    None,
    Sixteen,
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Abilities {
    pub(super) depth: Depth,
    pub(super) unicode: bool,
}

impl Abilities {
    pub(super) fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name: &str| {
            variable(name)
                .filter(|value| !value.is_empty())
                .map(|v| v.to_lowercase())
        };
        let has = |name, words: &[&str]| {
            get(name).is_some_and(|value| words.iter().any(|w| value.contains(w)))
        };
        let depth = if get("NO_COLOR").is_some() || has("TERM", &["dumb", "vt100", "vt220", "mono"])
        {
            Depth::None
        } else if has("COLORTERM", &["truecolor", "24bit"])
            || has(
                "TERM",
                &["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"],
            )
            || cfg!(windows)
        {
            Depth::True
        } else if has("TERM", &["256"]) {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find(|name| get(name).is_some());
        Self {
            depth,
            unicode: cfg!(windows) || locale.is_some_and(|name| has(name, &["utf-8", "utf8"])),
        }
    }

    /// Whether a cell can be two pixels.
    pub(super) fn has_pixels(self) -> bool {
        self.unicode && self.depth > Depth::None
    }

    /// Whether near colours stay apart.
    pub(super) fn has_shades(self) -> bool {
        self.depth >= Depth::Indexed
    }
}

/// The nearest of the 240 colours that every 256-colour terminal agrees on.
pub(super) fn indexed(colour: Colour) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let channels = [colour.r, colour.g, colour.b];
    let error = |to: [u8; 3]| {
        (0..3)
            .map(|i| u32::from(channels[i].abs_diff(to[i])).pow(2))
            .sum::<u32>()
    };
    let [r, g, b] = channels.map(|c| {
        (0..6_u8)
            .min_by_key(|&i| LEVELS[usize::from(i)].abs_diff(c))
            .unwrap_or(0)
    });
    let grey = (channels.map(u16::from).iter().sum::<u16>() / 3).saturating_sub(3) / 10;
    let grey = grey.min(23) as u8;
    if error([8 + 10 * grey; 3]) <= error([r, g, b].map(|i| LEVELS[usize::from(i)])) {
        232 + grey
    } else {
        16 + 36 * r + 6 * g + b
    }
}

/// By hue rather than by distance, which would make orange and yellow the same.
pub(super) fn sixteen(colour: Colour) -> u8 {
    let [r, g, b] = [colour.r, colour.g, colour.b].map(i32::from);
    let (high, low) = (r.max(g).max(b), r.min(g).min(b));
    let chroma = high - low;
    if chroma < 56 {
        return match high {
            0..80 => 0,
            80..150 => 8,
            150..220 => 7,
            _ => 15,
        };
    }
    let hue = match high {
        _ if high == r => 60 * (g - b) / chroma,
        _ if high == g => 120 + 60 * (b - r) / chroma,
        _ => 240 + 60 * (r - g) / chroma,
    };
    let bright = if high > 150 { 8 } else { 0 };
    match hue.rem_euclid(360) {
        // There is no orange, and dark yellow is too like yellow.
        16..36 => 15,
        36..75 => 3 + bright,
        75..160 => 2 + bright,
        160..205 => 6 + bright,
        205..255 => 4 + bright,
        255..300 => 5,
        300..342 => 5 + bright,
        _ => 1 + bright,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn detect(variables: &[(&str, &str)]) -> (Depth, bool) {
        let found =
            Abilities::detect(|name| variables.iter().find(|v| v.0 == name).map(|v| v.1.into()));
        (found.depth, found.unicode)
    }

    #[test]
    fn the_environment_decides() {
        assert_eq!(
            detect(&[("TERM", "xterm"), ("LANG", "en_GB.UTF-8")]),
            (Depth::Sixteen, true)
        );
        assert_eq!(
            detect(&[
                ("TERM", "tmux-256color"),
                ("LANG", "C.utf8"),
                ("LC_ALL", "C")
            ]),
            (Depth::Indexed, false)
        );
        assert_eq!(
            detect(&[("COLORTERM", "truecolor"), ("NO_COLOR", "")]).0,
            Depth::True
        );
        assert_eq!(
            detect(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]).0,
            Depth::None
        );
    }

    #[test]
    fn colours_of_the_palette_map_to_themselves() {
        assert_eq!(
            [0xff0000, 0x5f87af, 0x080808, 0xeeeeee].map(|rgb| indexed(Colour::hex(rgb))),
            [196, 67, 232, 255]
        );
        assert_eq!(
            [0xff0000, 0xff8800, 0xffff00, 0x00ffff].map(|rgb| sixteen(Colour::hex(rgb))),
            [9, 15, 11, 14]
        );
    }
}
