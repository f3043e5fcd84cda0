//! Matches, hints and watching the bot.

use tilefall_app::{Launch, Message};
use tilefall_draw::{Shape, Surface};
use tilefall_rules::{Assist, GameKind, Input, Status};

use crate::player::{Player, order};

#[test]
fn a_player_who_does_nothing_loses_to_the_bot_in_every_pairing() {
    for keys in ["", "Up Right Down", "Up Right Up Right Up Up"] {
        let mut player = Player::menu();
        player.send(Message::Resized(Surface::characters(80, 24)));
        player
            .click_on("Versus")
            .keys(keys)
            .keys("Home Enter 2000")
            .sees("Bot · Normal");
        player
            .keys("Left 150000")
            .sees("You lose")
            .keys("Right Enter")
            .sees("Bot · Normal");
        let report = player.saved().verify().unwrap();
        assert_eq!(
            (report.winner(), report.progress.status),
            (Some(1), Status::Lost)
        );
    }
}

#[test]
fn two_friends_have_their_own_keys_and_an_attack_crosses_at_its_rate() {
    let blocks = order(GameKind::Blocks, "versus", &["###....###"], "I");
    let orders = [blocks, order(GameKind::Chains, "versus", &[], "RG")];
    let friends = [tilefall_app::Player::Left, tilefall_app::Player::Right];
    let mut player = Player::boot(Launch::Match(orders.into(), friends), "", [].into());
    // A perfect clear is ten rows, and a row is four puyos.
    player
        .keys("1500 W")
        .sees("INCOMING | 40")
        .keys("Left Up 3000")
        .sees("INCOMING | 10");
    let replay = player.saved();
    let theirs: Vec<Input> = replay
        .opponent()
        .unwrap()
        .inputs()
        .iter()
        .map(|own| own.1)
        .collect();
    assert_eq!(
        (replay.inputs().len(), &theirs[..2]),
        (1, &[Input::Attack(40), Input::Commit][..])
    );
}

#[test]
fn a_hint_asks_once_in_a_ranked_game_and_shows_a_whole_piece() {
    let mut player = Player::playing(order(GameKind::Blocks, "marathon", &[], ""));
    player
        .keys("Space H")
        .sees("A hint makes this game")
        .keys("Enter");
    assert_eq!(player.frame().rects(Shape::Cursor).len(), 4);
    assert!(player.keys("Space").frame().rects(Shape::Cursor).is_empty());
    assert_eq!(player.keys("H").frame().rects(Shape::Cursor).len(), 4);
    assert_eq!(Vec::from_iter(player.saved().assists()), [Assist::Hint]);
}

#[test]
fn the_bot_is_watched_in_each_game_through_a_pause_and_sets_no_record() {
    for game in ["Blocks · Sprint", "Chains · Practice", "Lines · 98"] {
        let mut player = Player::menu();
        player
            .click_on("Watch a bot")
            .click_on(game)
            .keys("3000 Esc 500 Esc 3000");
        let replay = player.saved();
        assert!(
            replay.verify().unwrap().progress.moves >= 5 && !replay.is_ranked(),
            "{game}"
        );
    }
}
