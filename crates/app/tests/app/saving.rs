//! Every game is a replay, and an unfinished one can be continued.

use tilefall_app::{Launch, Message};
use tilefall_rules::GameKind;

use crate::player::{Player, order};

#[test]
fn a_game_without_an_input_leaves_no_file() {
    assert!(
        Player::blocks("marathon")
            .keys("9000")
            .send(Message::Closing)
            .files
            .is_empty()
    );
}

#[test]
fn the_saved_game_is_never_five_seconds_behind() {
    let mut player = Player::blocks("marathon");
    player.keys("Left 4999");
    for _ in 0..20 {
        let saved = player.keys("777").files.values().next().unwrap().end();
        assert!(player.now.steady.0 - saved.0 < 5000);
    }
}

#[test]
fn a_game_that_waits_for_the_player_is_saved_once_after_a_move() {
    assert_eq!(Player::blocks("practice").keys("Space 60000").saves, 1);
}

#[test]
fn a_restart_keeps_the_old_game_and_deals_a_new_seed() {
    let mut player = Player::blocks("marathon");
    player.keys("Space R Space").send(Message::Closing);
    let seeds: Vec<_> = player
        .files
        .values()
        .map(|replay| replay.setup().seed())
        .collect();
    assert!(seeds.len() == 2 && seeds[0] != seeds[1]);
}

#[test]
fn the_menu_continues_an_unfinished_game_with_the_handling_of_today() {
    let mut first = Player::blocks("marathon");
    first.keys("Space 300").send(Message::Closing);
    let mut second = Player::boot(Launch::Menu, "[handling]\narr_ms = 0", first.files);
    second.sees("Continue Marathon").keys("Enter 1600 Space");
    assert_eq!(second.inputs(), "0:hard 300:arr:0 400:hard");
}

#[test]
fn a_finished_game_is_not_offered_and_an_undo_after_it_leaves_it_whole() {
    let mut player = Player::playing(order(GameKind::Blocks, "marathon", &[], ""));
    player
        .keys(&"Space ".repeat(30))
        .keys("600")
        .sees("Game over");
    assert!(
        !Player::boot(Launch::Menu, "", player.files.clone())
            .text()
            .contains("Continue")
    );
    player.keys("U U").send(Message::Closing);
    let over = |replay: &tilefall_rules::Replay| {
        (
            replay.verify().unwrap().progress.is_over(),
            replay.is_ranked(),
        )
    };
    let mut games: Vec<_> = player.files.values().map(over).collect();
    games.sort_unstable();
    assert_eq!(games, [(false, false), (true, true)]);
}
