//! Puts a screen together with what lies over it, or with what stands in for it.

use tilefall_draw::{Align, Surface};
use tilefall_ui::{Alignment, Element, column, layers, screen, status};

use crate::copy_dialog::copy_dialog;
use crate::env::Env;
use crate::screen::AnyScreen;

/// Whether the surface is large enough for a screen. Only a terminal can be too small.
pub(crate) fn fits(screen: &dyn AnyScreen, env: Env<'_>) -> bool {
    let Surface { size, step, .. } = env.scene().surface;
    if !env.scene().is_coarse() {
        return true;
    }
    let needs = screen.needs(env);
    size.w >= f32::from(needs.columns) * step.w && size.h >= f32::from(needs.rows) * step.h
}

pub(crate) fn view<'a>(
    top: &'a dyn AnyScreen,
    uncopied: Option<&'a str>,
    notice: Option<Element<'a, ()>>,
    env: Env<'a>,
) -> Element<'a, ()> {
    if !fits(top, env) {
        let needs = top.needs(env);
        let size = format!("{}x{}", needs.columns, needs.rows);
        let words =
            status(env.text.with("too-small", [("size", size.into())])).text_align(Align::Centre);
        return screen(
            top.title(env),
            column().justify(Alignment::Centre).push(words),
        );
    }
    let copy_dialog = uncopied.map(|text| copy_dialog(text, env).erased());
    let parts = [Some(top.view_any(env)), copy_dialog, notice];
    screen(top.title(env), layers(parts.into_iter().flatten()))
}
