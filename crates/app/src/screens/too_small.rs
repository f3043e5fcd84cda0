//! What shows in place of a screen that does not fit.

use tilefall_draw::{Align, Scene};

use crate::ui::{Font, Painter};

/// Pixels scale to anything. Characters do not.
pub(crate) fn fits((columns, rows): (i32, i32), scene: &Scene) -> bool {
    let (size, step) = (scene.surface.size, scene.surface.step);
    !scene.is_coarse() || (size.w >= columns as f32 * step.w && size.h >= rows as f32 * step.h)
}

pub(crate) fn view((columns, rows): (i32, i32), p: &mut Painter<'_>) {
    let text = p
        .text
        .with("too-small", [("size", format!("{columns}x{rows}").into())]);
    let all = p.scene.content;
    let area = p
        .scene
        .snap(all.centred(all.w, all.h.min(3.0 * p.scene.unit)));
    p.paragraph(&text, area, Font::BODY, p.theme.text, Align::Centre);
}
