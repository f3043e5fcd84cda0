//! The bar up the left wall, as high as the garbage that is coming.

use tilefall_draw::{Colour, GridLayout, Rect};

use crate::canvas::Canvas;
use crate::games::view_of;
use crate::state::StageState;

/// Every other packet is mixed with this much white, as a terminal has no room for a gap.
const STRIPE: f32 = 0.35;

/// What rises next is at the bottom. It is red once it can, and amber while it is on its way.
pub(crate) fn paint_meter(state: &StageState, grid: &GridLayout, canvas: &mut Canvas<'_, '_>) {
    let theme = canvas.theme();
    let ready = theme.bad;
    let on_its_way = theme.warning;
    let width = canvas.space(0.3, 0.5);
    let mut track = Rect {
        x: grid.rect.x - width,
        w: width,
        ..grid.rect
    };

    let visible = &state.visible;
    if visible.packets.is_empty() {
        let attack = view_of(state.rules.game()).attack(state);
        let height_of = |amount: u32| amount.div_ceil(attack.per_row) as f32 * grid.tile;
        let waiting = height_of(attack.waiting);
        canvas.fill(track.take_bottom(waiting), ready);
        let announced = height_of(attack.incoming()) - waiting;
        canvas.fill(track.take_bottom(announced), on_its_way);
        return;
    }

    let gap = canvas.space(0.1, 0.0);
    for (index, packet) in visible.packets.iter().enumerate() {
        let mut bar = track.take_bottom(packet.rows as f32 * grid.tile);
        bar.take_top(gap);
        let mut colour = if packet.ready_at <= visible.progress.time {
            ready
        } else {
            on_its_way
        };
        if index % 2 == 1 {
            colour = colour.mix(Colour::WHITE, STRIPE);
        }
        canvas.fill(bar, colour);
    }
}
