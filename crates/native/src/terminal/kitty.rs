//! The two parts of the kitty keyboard protocol that termina's parser lacks: flags of two digits,
//! and a key's place on a US keyboard.

/// The Control Sequence Introducer, which begins most of what a terminal reports.
const CSI: &str = "\x1b[";
/// The flag by which a terminal reports repeats and releases.
const REPORTS_RELEASES: u32 = 2;

/// A terminal's answer about the kitty keyboard protocol: `CSI ? flags u`.
pub(super) struct KittyFlags<'a> {
    pub(super) reports_releases: bool,
    /// The input that follows the answer.
    pub(super) rest: &'a str,
}

impl<'a> KittyFlags<'a> {
    pub(super) fn parse(sequence: &'a [u8]) -> Option<Self> {
        let body = csi_body(sequence)?.strip_prefix('?')?;
        let (flags, rest) = body.split_once('u')?;
        let flags: u32 = flags.parse().ok()?;
        Some(Self {
            reports_releases: flags & REPORTS_RELEASES != 0,
            rest,
        })
    }
}

/// A kitty key report that has the key's place: `CSI plain:shifted:us ; modifiers u`.
pub(super) struct KittyKey<'a> {
    /// What the key types in the player's layout.
    plain: Option<char>,
    /// What it types with Shift, which is reported only while Shift is down.
    pub(super) shifted: Option<char>,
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

    /// The report that the key in the same place on a US keyboard would send.
    pub(super) fn as_us_key(&self) -> String {
        format!("{CSI}{}{}", self.us_code, self.rest)
    }
}

fn csi_body(sequence: &[u8]) -> Option<&str> {
    str::from_utf8(sequence).ok()?.strip_prefix(CSI)
}
