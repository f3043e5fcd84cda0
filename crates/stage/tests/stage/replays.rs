//! Playing a replay on a stage.

use tilefall_rules::{GameKind, Input, Millis, Replay, Setup};
use tilefall_stage::{CurrentMove, ReplayPlayer};

use crate::recorder::{Frame, desktop, rules};

/// A game in which a piece is hard-dropped each second.
fn drops(count: u64, player: &str) -> Replay {
    let mut replay = Replay::new(Setup::new(rules(GameKind::Blocks, "versus"), "1"));
    for second in 1..=count {
        replay.push(Millis(1000 * second), Input::HardDrop);
    }
    replay.played_by(player).expect("the name is sound")
}

#[test]
fn a_replay_runs_backwards_as_well_as_forwards() {
    let mut player = ReplayPlayer::new(drops(5, "Ann")).unwrap();
    player.run_to(Millis(4500), false);
    assert_eq!(player.stage().visible().progress.moves, 4);
    player.run_to(Millis(1500), false);
    assert_eq!(player.stage().visible().progress.moves, 1);
}

#[test]
fn going_to_a_move_stops_at_its_beginning() {
    let mut player = ReplayPlayer::new(drops(5, "Ann")).unwrap();
    assert_eq!(player.go_to_move(3), Millis(3000));
    let beginning = CurrentMove {
        index: 3,
        has_just_begun: true,
    };
    assert_eq!(player.current_move(), beginning);
}

#[test]
fn a_match_shows_both_players() {
    let look = desktop();
    let player = ReplayPlayer::new(drops(2, "Ann").against(drops(5, "bot:hard"))).unwrap();
    let area = look.style.scene.content;
    let frame = Frame::of(&look, |painter| player.paint(area, &look, painter));
    assert!(frame.says("Ann"));
    assert!(frame.says("Bot · Hard"));
}
