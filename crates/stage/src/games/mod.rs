//! How each game looks. Nothing outside this module asks which game it is showing.

mod blocks;
mod chains;
mod lines;
mod mode_option;
mod view;
mod well;

use tilefall_rules::GameKind;

pub use self::mode_option::{ModeOption, Variant};
pub(crate) use self::view::BoardForm;
pub use self::view::GameView;

const VIEWS: [&dyn GameView; 3] = [&blocks::Blocks, &chains::Chains, &lines::Lines];

/// How a game looks.
pub fn view_of(game: GameKind) -> &'static dyn GameView {
    let view = VIEWS.into_iter().find(|view| view.kind() == game);
    view.expect("a test checks that every game has a view")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_a_view() {
        for &game in GameKind::ALL {
            assert_eq!(view_of(game).kind(), game);
        }
    }
}
