//! What a terminal can show, judged from the environment without asking it anything.

/// Parts of the `TERM` names of terminals with no colour.
const MONOCHROME_TERMINALS: &[&str] = &["dumb", "vt100", "vt220", "mono"];
/// Parts of the `TERM` names of terminals with 24-bit colour. SSH passes on no `COLORTERM`.
const TRUE_COLOUR_TERMINALS: &[&str] =
    &["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
/// The first of these that is set decides the encoding, as POSIX has it.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ColourDepth {
    /// There is only normal and reverse video.
    None,
    /// The 16 ANSI colours.
    Sixteen,
    /// The 256 colours of xterm.
    Indexed,
    /// 24-bit RGB.
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Capabilities {
    pub(super) depth: ColourDepth,
    pub(super) has_unicode: bool,
}

impl Capabilities {
    /// `read_variable` looks a name up in the environment.
    pub(super) fn detect(read_variable: impl Fn(&str) -> Option<String>) -> Self {
        let is_set = |name: &str| read_variable(name).is_some_and(|value| !value.is_empty());
        let mentions = |name: &str, words: &[&str]| {
            let Some(value) = read_variable(name) else {
                return false;
            };
            let value = value.to_lowercase();
            words.iter().any(|word| value.contains(word))
        };

        let has_true_colour = cfg!(windows)
            || mentions("COLORTERM", &["truecolor", "24bit"])
            || mentions("TERM", TRUE_COLOUR_TERMINALS);
        // GNU screen passes on the outer terminal's `COLORTERM`, but garbles such colours.
        let is_in_screen = is_set("STY") || (mentions("TERM", &["screen"]) && !is_set("TMUX"));
        let depth = if is_set("NO_COLOR") || mentions("TERM", MONOCHROME_TERMINALS) {
            ColourDepth::None
        } else if has_true_colour && !is_in_screen {
            ColourDepth::True
        } else if has_true_colour || mentions("TERM", &["256"]) {
            ColourDepth::Indexed
        } else {
            ColourDepth::Sixteen
        };

        let locale_variable = LOCALE_VARIABLES.into_iter().find(|name| is_set(name));
        let is_utf8 = locale_variable.is_some_and(|name| mentions(name, &["utf-8", "utf8"]));
        Self {
            depth,
            has_unicode: cfg!(windows) || is_utf8,
        }
    }

    /// Whether a cell can be two pixels, by a half block in two colours.
    pub(super) fn has_pixels(self) -> bool {
        self.has_unicode && self.depth > ColourDepth::None
    }

    /// Whether near colours stay apart.
    pub(super) fn has_shades(self) -> bool {
        self.depth >= ColourDepth::Indexed
    }

    /// Picks the form of something that this terminal can show.
    pub(super) fn unicode_or<T>(self, unicode: T, ascii: T) -> T {
        if self.has_unicode { unicode } else { ascii }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// The environment is written as in a shell: `A=1 B=2`.
    fn detect(environment: &str) -> Capabilities {
        Capabilities::detect(|name| {
            let mut variables = environment.split(' ');
            let value = variables.find_map(|text| text.strip_prefix(name)?.strip_prefix('='));
            value.map(String::from)
        })
    }

    #[test]
    fn the_terminals_name_decides_the_colours() {
        assert_eq!(detect("TERM=xterm").depth, ColourDepth::Sixteen);
        assert_eq!(detect("TERM=tmux-256color").depth, ColourDepth::Indexed);
    }

    #[test]
    fn gnu_screen_has_256_colours_whatever_is_around_it() {
        let in_screen = detect("TERM=screen STY=1.pts-0 COLORTERM=truecolor");
        let in_tmux = detect("TERM=screen TMUX=1 COLORTERM=truecolor");
        assert_eq!(in_screen.depth, ColourDepth::Indexed);
        assert_eq!(in_tmux.depth, ColourDepth::True);
    }

    #[test]
    fn no_color_turns_colour_off_unless_it_is_empty() {
        assert_eq!(
            detect("COLORTERM=truecolor NO_COLOR=1").depth,
            ColourDepth::None
        );
        assert_eq!(
            detect("COLORTERM=truecolor NO_COLOR=").depth,
            ColourDepth::True
        );
    }

    #[test]
    fn the_strongest_locale_variable_decides_on_unicode() {
        assert!(detect("LANG=en_GB.UTF-8").has_unicode);
        assert!(!detect("LANG=C.utf8 LC_ALL=C").has_unicode);
    }
}
