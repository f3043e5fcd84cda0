//! Matches against a bot or a friend, and watching the bot.

use tilefall_app::{Contestant, GameRequest, Launch, Player};
use tilefall_bots::Level;
use tilefall_rules::{GameKind, Input, Status};

use crate::robot::{Robot, Setup, Storage, request, terminal};

/// A well in which the first piece makes a perfect clear.
pub(crate) fn one_drop_from_an_attack() -> GameRequest {
    request(GameKind::Blocks, "versus", &["###....###"], "I")
}

pub(crate) fn between(players: [Player; 2], requests: [GameRequest; 2]) -> Robot {
    let seats = players.into_iter().zip(requests);
    let contestants = seats.map(|(player, request)| Contestant { request, player });
    Robot::launch(Launch::Match(contestants.collect()), Storage::default())
}

fn friends() -> Robot {
    let mut robot = Robot::menu();
    robot
        .click("Versus")
        .choose("Opponent", "A friend")
        .click("Start the match")
        .keys("1500");
    robot
}

#[test]
fn a_player_who_does_nothing_loses_to_the_bot_in_every_pairing() {
    for (mine, theirs) in [
        ("Blocks", "Blocks"),
        ("Blocks", "Chains"),
        ("Chains", "Chains"),
    ] {
        let mut robot = Robot::start(Setup {
            surface: terminal(),
            ..Setup::default()
        });
        robot
            .click("Versus")
            .choose("Your game", mine)
            .choose("Their game", theirs);
        robot
            .click("Start the match")
            .keys("2000")
            .sees("Bot · Normal");
        robot
            .keys("Left")
            .wait_with_frames(150_000, 200)
            .reads("You lose");
        robot.click("Watch").sees("Bot · Normal");
        let report = robot.saved().verify().unwrap();
        assert_eq!(report.winner(), Some(1));
        assert_eq!(report.progress.status, Status::Lost);

        robot
            .later()
            .click("Replays")
            .reads("You – Bot · Normal")
            .reads("Winner: Bot · Normal");
    }
}

#[test]
fn a_league_match_is_chosen_in_the_menu_and_outlives_a_reload() {
    let mut robot = Robot::menu();
    robot
        .click("Versus")
        .choose("Blocks rules", "League")
        .reload()
        .click("Start the match")
        .keys("2000 Left")
        .wait_with_frames(150_000, 200)
        .reads("You lose");
    let replay = robot.saved();
    assert_eq!(replay.setup().rules().mode(), "league");
    assert_eq!(replay.opponent().unwrap().setup().rules().mode(), "league");
    assert_eq!(replay.verify().unwrap().winner(), Some(1));
}

#[test]
fn the_bot_keeps_to_the_pace_that_is_dialled() {
    let mut robot = Robot::menu();
    robot.click("Versus").tab_to("Strength").keys("Left");
    robot.tab_to("Pace").keys(&["Right"; 20].join(" "));
    robot
        .reads("2.00 PPS")
        .click("Start the match")
        .keys("1500");
    robot.wait_with_frames(10_100, 50).sees("Bot · 8@2");
    let report = robot.keys("Esc").saved().verify().unwrap();
    assert_eq!(report.opponent().unwrap().progress.moves, 20);
}

#[test]
fn a_match_shows_pps_apm_and_vs() {
    let games = [one_drop_from_an_attack(), one_drop_from_an_attack()];
    // After 4 s: one piece, ten rows sent, and one row of garbage cleared.
    between([Player::Left, Player::Right], games)
        .keys("1500 W 4000")
        .sees("PPS | 0.25 | APM | 150.0 | VS | 275.0");
}

#[test]
fn two_friends_have_their_own_keys_and_an_attack_crosses_at_its_rate() {
    let games = [
        one_drop_from_an_attack(),
        request(GameKind::Chains, "versus", &[], "RG"),
    ];
    let mut robot = between([Player::Left, Player::Right], games);
    // A perfect clear is ten rows, and a row is four puyos.
    robot
        .keys("1500 W")
        .sees("INCOMING | 40")
        .keys("Left Up 3000")
        .sees("INCOMING | 10");
    let replay = robot.saved();
    let theirs: Vec<Input> = replay
        .opponent()
        .unwrap()
        .inputs()
        .iter()
        .map(|&(_, input)| input)
        .collect();
    assert_eq!(replay.inputs().len(), 1);
    assert_eq!(theirs[..2], [Input::Attack(40), Input::Commit]);
}

#[test]
fn when_the_right_player_wins_each_has_figures_under_their_own_name() {
    let mut robot = friends();
    robot.keys("Up").top_out("W").reads("Right player wins!");
    assert_eq!(robot.figures("Player"), ["Left player", "Right player"]);
    let pieces = robot.figures("Pieces");
    assert!(pieces[0].parse::<u32>().unwrap() > 5);
    assert_eq!(pieces[1], "1");

    robot.reload().reads("Right player wins!");
    robot
        .click("Menu")
        .click("Replays")
        .reads("Left player – Right player")
        .reads("Winner: Right player");
}

#[test]
fn a_match_in_which_only_the_right_player_moved_is_saved() {
    let mut robot = friends();
    robot.top_out("Up").reads("Left player wins!");
    assert_eq!(robot.saved().verify().unwrap().winner(), Some(0));
}

#[test]
fn at_a_shared_keyboard_a_brushed_key_neither_restarts_nor_opens_help() {
    let mut robot = friends();
    let address = robot.keys("W").address();
    assert_eq!(robot.keys("R ?").address(), address);
    assert_eq!(robot.keys("W").inputs(), "0:hard 0:hard");
}

#[test]
fn at_a_shared_keyboard_a_key_brushed_as_the_match_ends_does_not_skip_its_result() {
    let mut robot = friends();
    robot
        .keys(&"W R ? 150 ".repeat(30))
        .reads("Right player wins!");
    robot.keys("1500 R").does_not_read("wins!");
}

#[test]
fn the_bot_is_watched_in_each_game_through_a_pause_and_sets_no_record() {
    for game in ["Blocks · Sprint", "Chains · Practice", "Lines · 98"] {
        let mut robot = Robot::menu();
        robot
            .click("Watch a bot")
            .click(game)
            .keys("3000 Esc 500 Esc 3000");
        let replay = robot.saved();
        assert!(replay.verify().unwrap().progress.moves >= 5, "{game}");
        assert!(!replay.is_ranked(), "{game}");
    }
}

#[test]
fn a_game_that_the_bot_wins_is_called_the_bots_and_not_mine() {
    let mut sprint = request(GameKind::Blocks, "sprint", &["###....###"], "I");
    sprint.rules = sprint.rules.with_toml("goal_lines = 1").unwrap();
    let contestant = Contestant {
        request: sprint,
        player: Player::Bot(Level::MAX.into()),
    };
    let mut robot = Robot::launch(Launch::Match(vec![contestant]), Storage::default());
    robot
        .keys("10000")
        .reads("Bot · Max wins!")
        .does_not_read("You win");
    robot.click("Menu").click("Replays").reads("Bot · Max");
}
