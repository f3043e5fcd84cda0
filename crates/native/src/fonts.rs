//! Finds the system's font for Japanese or Chinese, which the built-in fonts lack.

use std::fs;

use fontdb::{Database, FaceInfo, Source, Style};
use tilefall_app::Language;
use tilefall_draw::Batch;

/// The fonts that suit a language. Japanese and Chinese draw some of the same characters
/// differently, so each prefers its own families.
struct Script {
    /// A character that a font must have to be of any use.
    sample: char,
    /// Parts of family names, the best first.
    families: &'static [&'static str],
}

const JAPANESE: Script = Script {
    sample: '鎖',
    families: &[
        "Sans CJK JP",
        "Sans JP",
        "Hiragino",
        "Yu Gothic",
        "Meiryo",
        "MS Gothic",
        "IPA",
        "Takao",
        "VL Gothic",
    ],
};
const CHINESE: Script = Script {
    sample: '锁',
    families: &[
        "Sans CJK SC",
        "Sans SC",
        "PingFang SC",
        "YaHei",
        "WenQuanYi",
        "Heiti",
        "SimHei",
        "SimSun",
    ],
};
/// Families that cover both languages, tried after a language's own.
const FALLBACK_FAMILIES: [&str; 5] = ["CJK", "Source Han", "Fallback", "WenQuanYi", "Unifont"];
/// Medium, on the CSS scale of weights.
const PREFERRED_WEIGHT: u16 = 500;

/// How well a face suits a script. Less is better, field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    family: usize,
    is_slanted: bool,
    weight_distance: u16,
}

impl Script {
    /// A face of none of the script's families has no rank.
    fn rank(&self, face: &FaceInfo) -> Option<Rank> {
        let is_in_family = |part: &&str| face.families.iter().any(|(name, _)| name.contains(part));
        let mut families = self.families.iter().chain(&FALLBACK_FAMILIES);
        Some(Rank {
            family: families.position(is_in_family)?,
            is_slanted: face.style != Style::Normal,
            weight_distance: face.weight.0.abs_diff(PREFERRED_WEIGHT),
        })
    }
}

/// Gives a batch a font for a language, if it needs one. Returns whether it can now draw it.
pub(crate) fn load_font(batch: &mut Batch, language: Language) -> bool {
    let script = match language {
        Language::Japanese => JAPANESE,
        Language::Chinese => CHINESE,
        _ => return true,
    };
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database
        .faces()
        .filter(|face| script.rank(face).is_some())
        .collect();
    faces.sort_by_key(|face| script.rank(face));
    for face in faces {
        if let Source::File(path) = &face.source
            && let Ok(bytes) = fs::read(path)
            && batch.offer_font(bytes, face.index, script.sample)
        {
            return true;
        }
    }
    false
}
