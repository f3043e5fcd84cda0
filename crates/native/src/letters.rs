//! Finds the system's font for Japanese or Chinese, which the built-in fonts lack.

use fontdb::{Database, FaceInfo, Source, Style};
use tilefall_app::Language;
use tilefall_draw::Batch;

/// Gives a batch the letters of a language. Answers whether it now has them.
pub(crate) fn provide(batch: &mut Batch, language: Language) -> bool {
    // The two draw some of the same characters differently, so each has its own families.
    let (letter, families) = match language {
        Language::Japanese => (
            '鎖',
            "Sans CJK JP,Sans JP,Hiragino,Yu Gothic,Meiryo,MS Gothic,IPA,Takao,VL Gothic",
        ),
        Language::Chinese => (
            '锁',
            "Sans CJK SC,Sans SC,PingFang SC,YaHei,WenQuanYi,Heiti,SimHei,SimSun",
        ),
        _ => return true,
    };
    let families =
        families
            .split(',')
            .chain(["CJK", "Source Han", "Fallback", "WenQuanYi", "Unifont"]);
    let rank = |face: &FaceInfo| {
        let family = families
            .clone()
            .position(|part| face.families.iter().any(|(name, _)| name.contains(part)));
        Some((
            family?,
            face.style != Style::Normal,
            face.weight.0.abs_diff(500),
        ))
    };
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let mut faces: Vec<_> = fonts.faces().filter(|face| rank(face).is_some()).collect();
    faces.sort_by_key(|face| rank(face));
    faces.into_iter().any(|face| match &face.source {
        Source::File(path) => {
            std::fs::read(path).is_ok_and(|file| batch.offer_font(file, face.index, letter))
        }
        _ => false,
    })
}
