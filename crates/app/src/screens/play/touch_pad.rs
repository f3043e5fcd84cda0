//! The on-screen buttons: four under each thumb.

use tilefall_draw::{Icon, Point, Rect};
use tilefall_rules::Rules;

use crate::settings::Action;
use crate::ui::{Look, Painter};

/// For each thumb, the upper two and then the lower two.
const BUTTONS: [[(Action, Icon); 4]; 2] = [
    [
        (Action::Soft, Icon::Down),
        (Action::Hard, Icon::Drop),
        (Action::Left, Icon::Left),
        (Action::Right, Icon::Right),
    ],
    [
        (Action::Hold, Icon::Swap),
        (Action::Flip, Icon::Flip),
        (Action::Ccw, Icon::Ccw),
        (Action::Cw, Icon::Cw),
    ],
];

fn clusters(look: &Look) -> [Rect; 2] {
    let (unit, all) = (look.scene.unit, look.scene.surface.rect());
    let mut strip = all.inset(0.3 * unit, 0.3 * unit);
    let (w, h) = if look.scene.is_portrait() {
        ((strip.w * 0.47).min(8.0 * unit), 5.6 * unit)
    } else {
        let side = ((all.w - 26.0 * unit) / 2.0).clamp(5.5 * unit, 10.5 * unit);
        (side, side)
    };
    strip = strip.take_bottom(h);
    [strip.take_left(w), strip.take_right(w)]
}

/// What the buttons leave of an area.
pub(super) fn room(area: Rect, look: &Look) -> Rect {
    let [left, _] = clusters(look);
    if look.scene.is_portrait() {
        Rect {
            h: area.h.min(left.y - area.y),
            ..area
        }
    } else {
        area.inset((left.right() - area.x).max(0.0), 0.0)
    }
}

/// The buttons that these rules have a use for. They touch, so that no press falls between.
fn buttons(rules: &Rules, look: &Look) -> impl Iterator<Item = (Action, Icon, Rect)> {
    let placed = BUTTONS
        .into_iter()
        .zip(clusters(look))
        .flat_map(|(buttons, cluster)| {
            let place =
                move |index: usize| cluster.row(index / 2, 2, 0.0).column(index % 2, 2, 0.0);
            buttons
                .into_iter()
                .enumerate()
                .map(move |(index, (action, icon))| (action, icon, place(index)))
        });
    placed.filter(|(action, ..)| match action {
        Action::Hold => rules.blocks().is_some_and(|rules| rules.has_hold()),
        Action::Hard | Action::Flip => !rules.blocks().is_some_and(|rules| rules.has_nes_timing()),
        _ => true,
    })
}

pub(super) fn action_at(point: Point, rules: &Rules, look: &Look) -> Option<Action> {
    buttons(rules, look)
        .find(|(.., rect)| rect.contains(point))
        .map(|(action, ..)| action)
}

pub(super) fn view(rules: &Rules, is_held: impl Fn(Action) -> bool, p: &mut Painter<'_>) {
    let (look, accent) = (p.look, crate::games::of(rules.game()).accent());
    for (action, icon, rect) in buttons(rules, look) {
        let (fill, ink) = if is_held(action) {
            (accent, accent.ink())
        } else {
            (p.theme.panel, p.theme.text)
        };
        p.panel(rect.inset(p.space(0.12, 0.0), p.space(0.12, 0.0)), fill);
        p.icon(
            icon,
            rect.centre(),
            0.55 * rect.h.min(rect.w) / look.scene.unit,
            ink,
        );
    }
}
