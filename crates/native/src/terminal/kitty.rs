//! The two parts of the kitty keyboard protocol that termina's parser lacks: flags of two digits,
//! and a key's place on a US keyboard.

/// The Control Sequence Introducer, which begins most of what a terminal reports.
const CSI: &str = "\x1b[";
/// The flag by which a terminal reports repeats and releases.
const REPORTS_RELEASES: u32 = 2;

/// Reads a terminal's answer about the kitty keyboard protocol: `CSI ? flags u`.
pub(super) fn reports_releases(sequence: &[u8]) -> Option<bool> {
    let flags = csi_body(sequence)?.strip_prefix('?')?.strip_suffix('u')?;
    Some(flags.parse::<u32>().ok()? & REPORTS_RELEASES != 0)
}

/// A kitty key report that has the key's place: `CSI plain:shifted:us ; modifiers u`.
pub(super) struct KittyKey<'a> {
    /// What the key types in the player's layout.
    plain: Option<char>,
    /// What it types with Shift, which is reported only while Shift is down.
    shifted: Option<char>,
    /// The code of the key in the same place on a US keyboard.
    us_code: &'a str,
    /// Everything after the three codes.
    rest: &'a str,
}

impl<'a> KittyKey<'a> {
    pub(super) fn parse(sequence: &'a [u8]) -> Option<Self> {
        let body = csi_body(sequence)?;
        let (codes, rest) = body.split_at(body.find([';', 'u'])?);
        let codes: Vec<_> = codes.split(':').collect();
        let [plain, shifted, us_code] = codes[..] else {
            return None;
        };
        let character = |code: &str| char::from_u32(code.parse().ok()?);
        Some(Self {
            plain: character(plain),
            shifted: character(shifted),
            us_code,
            rest,
        })
    }

    /// What the key types in the player's layout.
    pub(super) fn character(&self) -> Option<char> {
        self.shifted.or(self.plain)
    }

    /// The character on the key in the player's layout, if that is one that a US keyboard has too.
    pub(super) fn ascii_capital(&self) -> Option<char> {
        let character = self.plain.filter(char::is_ascii)?;
        Some(character.to_ascii_uppercase())
    }

    /// The report that the key in the same place on a US keyboard would send. The question mark
    /// has none, as it opens Help wherever a layout has it.
    pub(super) fn as_us_key(&self) -> Option<String> {
        let is_help = self.shifted == Some('?');
        (!is_help).then(|| format!("{CSI}{}{}", self.us_code, self.rest))
    }
}

fn csi_body(sequence: &[u8]) -> Option<&str> {
    str::from_utf8(sequence).ok()?.strip_prefix(CSI)
}
