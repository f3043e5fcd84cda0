//! The on-screen buttons: four under each thumb.

use tilefall_client::Action;
use tilefall_draw::Icon;
use tilefall_stage::Stage;
use tilefall_ui::{
    Alignment, Element, Gap, HoldButton, KeyState, Length, Message, column, hold_button, row, space,
};

use crate::env::Env;

struct PadButton {
    action: Action,
    icon: Icon,
}

/// The upper two and then the lower two.
type Cluster = [PadButton; 4];

const fn pad(action: Action, icon: Icon) -> PadButton {
    PadButton { action, icon }
}

const LEFT_THUMB: Cluster = [
    pad(Action::Soft, Icon::Down),
    pad(Action::Hard, Icon::Drop),
    pad(Action::Left, Icon::Left),
    pad(Action::Right, Icon::Right),
];
const RIGHT_THUMB: Cluster = [
    pad(Action::Hold, Icon::Swap),
    pad(Action::Flip, Icon::Flip),
    pad(Action::Ccw, Icon::Ccw),
    pad(Action::Cw, Icon::Cw),
];

/// Puts the buttons under a board where the screen is upright, and otherwise at its sides.
pub(super) fn with_touch_pad<'a, M: Message>(
    board: Element<'a, M>,
    stage: &Stage,
    on_touch: fn(Action, KeyState) -> M,
    env: Env<'_>,
) -> Element<'a, M> {
    let left = cluster(&LEFT_THUMB, stage, on_touch, env);
    let right = cluster(&RIGHT_THUMB, stage, on_touch, env);
    if env.scene().is_portrait() {
        let strip = row()
            .gap(Gap::Large)
            .padding(Gap::Small, Gap::Small)
            .height(Length::new(6.1, 0))
            .rigid()
            .push(left.fill())
            .push(right.fill());
        return column().push(board.fill()).push(strip);
    }
    let side = Length::new(if env.scene().is_short() { 6.0 } else { 5.5 }, 0);
    let corner = |cluster: Element<'a, M>| {
        let cluster = cluster.width(side).height(side);
        column()
            .justify(Alignment::End)
            .padding(Gap::Small, Gap::Small)
            .rigid()
            .push(cluster)
    };
    row()
        .push(corner(left))
        .push(board.fill())
        .push(corner(right))
}

fn cluster<'a, M: Message>(
    buttons: &Cluster,
    stage: &Stage,
    on_touch: fn(Action, KeyState) -> M,
    env: Env<'_>,
) -> Element<'a, M> {
    let button = |&PadButton { action, icon }: &PadButton| {
        let has_a_use = match action {
            Action::Hold => stage.game().has_hold(stage.rules()),
            Action::Hard => stage.game().has_hard_drop(stage.rules()),
            Action::Flip => stage.game().has_half_turn(stage.rules()),
            _ => true,
        };
        if !has_a_use {
            return space();
        }
        hold_button(HoldButton {
            icon,
            name: env.action_name(action),
            on_down: on_touch(action, KeyState::Press),
            on_up: on_touch(action, KeyState::Release),
            // A thumb can slide from Left to Right, but never onto a drop.
            slides: matches!(action, Action::Left | Action::Right),
        })
    };
    let rows = buttons
        .chunks(2)
        .map(|pair| row().fill().extend(pair.iter().map(button)));
    column().extend(rows)
}
