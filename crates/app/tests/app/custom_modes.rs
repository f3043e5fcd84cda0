//! Rule files that have a name.

use crate::robot::Robot;

const SHALLOW: &str = "\u{feff}# Mine\r\ngame = 'blocks'\r\nname = 'Shallow <b>'\r\nheight = 8\r\n";

fn after_one_game() -> Robot {
    let mut robot = Robot::menu();
    robot.paste(SHALLOW).top_out("Space").click("Menu");
    robot
}

#[test]
fn a_named_rule_file_stays_in_the_menu_until_it_is_removed() {
    let mut robot = after_one_game().later();
    robot
        .click("Blocks")
        .click("Shallow <b>")
        .sees("Blocks · Shallow <b>");
    robot.go("/modes/blocks").click("Remove");
    assert!(!robot.later().click("Blocks").has_control("Shallow <b>"));
}

#[test]
fn a_file_with_no_name_is_only_played() {
    let mut robot = Robot::menu();
    robot
        .paste("game = 'blocks'\nheight = 8")
        .top_out("Space")
        .reads("Unranked");
    assert!(!robot.go("/modes/blocks").has_control("Remove"));
}

#[test]
fn its_records_are_apart_from_those_of_the_mode_that_it_changes() {
    let mut robot = after_one_game();
    robot
        .click("Records")
        .reads("Blocks · Shallow <b>")
        .does_not_read("Marathon");
    robot.go("/modes/blocks").click("Marathon").top_out("Space");
    robot.does_not_read("Your best").does_not_read("New record");
    // Soft drops score less than hard ones.
    robot.paste(SHALLOW).top_out("+Down").reads("Your best");
}

#[test]
fn a_change_to_its_rules_begins_new_records() {
    let mut robot = after_one_game();
    robot.paste(&SHALLOW.replace('8', "6")).top_out("Space");
    robot.does_not_read("Your best").does_not_read("New record");
}

#[test]
fn a_fault_in_the_file_is_named() {
    Robot::menu()
        .paste("game = 'blocks'\nhieght = 8")
        .reads("hieght");
}
