//! What the host of a room can do, and its chat.

use crate::network::{Condition, Network, SITE};

const ANA: usize = 0;
const BEN: usize = 1;
const CY: usize = 2;

fn three() -> Network {
    Network::in_room(&["Ana", "Ben", "Cy"])
}

fn say(network: &mut Network, who: usize, text: &str) {
    let robot = network.robot(who);
    if !robot.has_control("Send") {
        let address = robot.address();
        robot.go(&format!("{address}/chat"));
    }
    network.robot(who).types(text).keys("Enter");
}

#[test]
fn the_others_read_the_rules_and_cannot_change_them() {
    let mut network = three();
    network.set_rule("Game", "Blocks · League");
    let ben = network.robot(BEN).press("Rules");
    assert_eq!(ben.figures("Game"), ["Blocks · League"]);
    assert!(!ben.has_control("Game"));
}

#[test]
fn a_change_of_the_game_takes_back_everyones_ready() {
    let mut network = three();
    network.ready(&[BEN]).set_rule("Game", "Chains · Versus");
    assert!(network.robot(BEN).has_control("Ready"));
}

#[test]
fn a_rule_file_of_the_hosts_is_played_by_all() {
    let mut network = Network::of(&["Ana", "Ben"]);
    let file = "name = \"Six wide\"\ngame = \"blocks\"\nmode = \"endless\"\nwidth = 6";
    network
        .robot(ANA)
        .paste(file)
        .go("/online")
        .press("Open a room");
    let address = network.robot(ANA).address();
    network.robot(BEN).go(&address);
    network
        .set_rule("Game", "Blocks · Six wide")
        .ready(&[ANA, BEN])
        .top_out(ANA);
    let rules = network.stored()[0].setup().rules().clone();
    assert_eq!(rules.width(), 6);
    assert!(rules.takes_attacks());
}

#[test]
fn the_host_can_start_without_whoever_is_not_ready() {
    let mut network = three();
    network.ready(&[ANA, CY]).robot(ANA).press("Start now");
    network.wait(1600).top_out(CY).robot(BEN).reads("Ana wins!");
}

#[test]
fn a_set_is_won_at_its_length_and_the_next_begins_at_nil() {
    let mut network = Network::in_room(&["Ana", "Ben"]);
    network.set_rule("Length", "First to 2").ready(&[ANA, BEN]);
    for state in [
        "Ben 1 · Ana 0 · First to 2",
        "Ben wins the set!",
        "Ben 1 · Ana 0",
    ] {
        network
            .top_out(ANA)
            .robot(ANA)
            .reads(state)
            .press("Rematch");
        network.robot(BEN).press("Rematch");
        network.wait(1600);
    }
}

#[test]
fn the_winner_stays_on_and_the_loser_waits() {
    let mut network = three();
    network
        .set_rule("Format", "Winner stays on")
        .ready(&[CY, ANA, BEN])
        .top_out(ANA);
    assert!(
        network
            .robot(ANA)
            .press("Close")
            .detail("Ana")
            .contains("Queue: 1")
    );
    network.robot(BEN).press("Rematch");
    network.wait(1600).top_out(BEN).robot(ANA).reads("Cy wins!");
}

#[test]
fn a_handicap_is_in_the_replay() {
    let mut network = Network::in_room(&["Ana", "Ben"]);
    network.robot(ANA).press("Ben");
    for _ in 0..2 {
        network
            .robot(ANA)
            .act("Handicap", tilefall_app::ControlAction::Step(-1));
    }
    network.robot(ANA).keys("Esc");
    assert!(network.robot(BEN).detail("Ben").contains("50% attack"));
    network
        .ready(&[ANA, BEN])
        .top_out(ANA)
        .robot(BEN)
        .reads("You win!");
    assert_eq!(
        network.stored()[0].battle().unwrap().terms()[BEN].attack_percent,
        50
    );
}

#[test]
fn whoever_is_kicked_stays_out_even_after_the_server_is_killed() {
    let mut network = three();
    let address = network.robot(ANA).press("Ben").press("Kick out").address();
    assert_eq!(
        network
            .robot(BEN)
            .reads("the host has sent you out")
            .address(),
        "/online"
    );
    network.wait(2000).servers.restart(0);
    network.wait(3000).robot(BEN).go(&address);
    assert_eq!(network.robot(BEN).address(), "/online");
    assert!(network.robot(CY).detail("Ana").contains("Host"));
}

#[test]
fn a_locked_room_lets_its_own_back_and_nobody_else() {
    let mut network = Network::in_room(&["Ana", "Ben"]).visited_by(&["Cy"]);
    let address = network.robot(ANA).address();
    network.robot(ANA).press("Rules").press("Locked");
    network.robot(CY).go(&address);
    network.robot(CY).reads("The room is locked");
    network.robot(BEN).reload();
    assert!(network.robot(BEN).has_control("Ready"));
}

#[test]
fn the_room_is_handed_over_by_its_host_or_when_they_leave() {
    let mut network = three();
    network.robot(ANA).press("Cy").press("Make host");
    assert!(!network.robot(ANA).has_control("Add a bot"));
    assert!(network.robot(CY).has_control("Add a bot"));
    network.robot(CY).go("/online");
    assert!(network.robot(BEN).detail("Ana").contains("Host"));
}

#[test]
fn a_spectator_has_a_name_and_stays_one_through_a_drop() {
    let mut network = three();
    network.robot(CY).press("Only watch");
    network.restart_after(3000).wait(2000);
    assert_eq!(network.robot(ANA).detail("Cy"), "Watching");
    network.robot(CY).press("Take a seat");
    assert!(network.robot(CY).has_control("Ready"));
}

#[test]
fn chat_is_counted_on_its_tab_and_a_newcomer_sees_what_was_said() {
    let mut network = Network::in_room(&["Ana", "Ben"]);
    let address = network.robot(ANA).address();
    say(&mut network, ANA, "<b>hello</b>\u{202e} \x1b[2J");
    network
        .robot(BEN)
        .press("Chat (1)")
        .reads("Ana: <b>hello</b> [2J");
    let mut network = network.visited_by(&[""]);
    network
        .robot(CY)
        .paste(&format!("{SITE}/?room={}", &address[address.len() - 5..]));
    let visitor = network.robot(CY).press("Chat").reads("hello");
    assert!(visitor.has_control("Choose a name"));
}

#[test]
fn a_muted_player_is_not_heard_by_whoever_muted_them() {
    let mut network = three();
    say(&mut network, ANA, "first");
    network.robot(BEN).press("Ana").press("Mute");
    say(&mut network, ANA, "second");
    network.robot(CY).press("Chat (2)").reads("second");
    network.robot(BEN).reload();
    network
        .robot(BEN)
        .press("Chat")
        .reads("Nobody has said anything yet");
}

#[test]
fn a_line_that_is_refused_stays_in_the_field() {
    let mut network = three();
    for number in 0..6 {
        say(&mut network, ANA, &format!("line {number}"));
    }
    let ana = network.robot(ANA).reads("5 messages in 10 s");
    assert_eq!(ana.value("Message"), "line 5");
    network.wait(10_000).robot(ANA).keys("Enter");
    network.robot(BEN).press("Chat (6)");
    say(&mut network, ANA, &"x".repeat(201));
    network.robot(ANA).reads("a limit of 200 characters");
}

#[test]
fn the_host_can_switch_the_chat_off() {
    let mut network = three();
    network.robot(ANA).press("Rules").press("Allow chat");
    assert!(
        !network
            .robot(BEN)
            .press("Chat")
            .reads("switched the chat off")
            .has_control("Send")
    );
}

#[test]
fn a_match_begins_once_the_last_who_was_not_ready_has_been_gone_for_a_while() {
    let mut network = three();
    network.ready(&[ANA, BEN]);
    network.lines[CY].condition = Condition::Cut;
    network.wait(8000);
    assert!(network.robot(ANA).address().starts_with("/online/rooms/"));
    network.wait(4000);
    assert_eq!(network.robot(ANA).address(), "/online/game/running");
}
