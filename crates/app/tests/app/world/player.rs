//! An honest player, who does what the screen offers and never gives a game up.

use tilefall_app::{ControlAction, Location, Role};
use tilefall_bots::Chance;
use tilefall_rules::Millis;

use crate::network::{Network, Page};
use crate::robot::Robot;

const LEADERBOARDS: [&str; 6] = [
    "blocks/marathon",
    "blocks/sprint",
    "blocks/daily",
    "chains/daily",
    "lines/small",
    "lines/daily",
];
const WAYS_OUT: [&str; 4] = ["Back", "Close", "Menu", "Pause"];
/// By then a player knows that their word has reached the server, or that it may not have.
const SURE_AFTER: Millis = Millis(12_000);
const ACTS_ONE_STEP_IN: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Habit {
    Hosts,
    /// Follows the link to the host's room.
    Joins,
    PlaysRanked,
}

pub(super) struct Player {
    pub(super) index: usize,
    pub(super) name: String,
    habit: Habit,
    /// Whether they begin no other game.
    pub(super) is_going_home: bool,
    /// When they last said that they were ready, or saw that this may still be on its way.
    ready_at: Millis,
    chance: Chance,
}

fn press(robot: &mut Robot, label: &str) -> bool {
    let is_there = robot.has_control(label);
    if is_there {
        robot.act(label, ControlAction::Activate);
    }
    is_there
}

fn room_of(robot: &Robot) -> Option<Location> {
    robot
        .app
        .trail()
        .into_iter()
        .find(|place| matches!(place, Location::Room(..)))
}

impl Player {
    pub(super) fn new(index: usize, habit: Habit, seed: u64) -> Self {
        Self {
            index,
            name: format!("Player {index}"),
            habit,
            is_going_home: false,
            ready_at: Millis::ZERO,
            chance: Chance(seed),
        }
    }

    pub(super) fn is_home(&self, network: &Network) -> bool {
        let robot = &network.robots[self.index];
        robot.address() == "/online" && robot.has_control("My games")
    }

    pub(super) fn step(&mut self, network: &mut Network) {
        if network.pages[self.index] != Page::Running || self.chance.below(ACTS_ONE_STEP_IN) > 0 {
            return;
        }
        let hosts_room = room_of(&network.robots[0]);
        let robot = &mut network.robots[self.index];
        let place = robot.app.trail().pop().unwrap();
        if let Location::Running(game) = &place {
            return self.play(robot, game);
        }
        assert!(
            robot
                .controls()
                .iter()
                .any(|control| WAYS_OUT.contains(&control.name.as_str())),
            "no way out of {}",
            robot.words()
        );
        match place {
            Location::Online => self.at_front_door(robot, hosts_room),
            Location::Form(_, text) if text.is_empty() => {
                robot.types(&self.name).keys("Enter");
            }
            Location::Form(..) => {
                robot.keys("Enter");
            }
            Location::Leaderboard(_) => self.at_leaderboard(robot),
            Location::Room(..) => self.in_room(robot, hosts_room),
            _ => after_game(robot),
        }
    }

    fn play(&mut self, robot: &mut Robot, game: &Location) {
        if matches!(game, Location::RankedGame(leaderboard, _) if !leaderboard.game.is_real_time())
        {
            return self.move_a_ball(robot);
        }
        // Pairs that are spread over the board pop now and then, and so attack.
        let keys = [
            "Space",
            "Left Space",
            "Right Space",
            "Right Right Space",
            "Home Space",
            "End Space",
            "X",
            "+Down",
            "-Down",
        ];
        robot.keys(keys[self.chance.below(keys.len())]);
    }

    fn move_a_ball(&mut self, robot: &mut Robot) {
        let mut cells = robot.controls();
        cells.retain(|control| matches!(control.role, Role::GridCell { .. }));
        let (gaps, balls): (Vec<_>, Vec<_>) =
            cells.iter().partition(|cell| cell.name.ends_with("empty"));
        for choices in [balls, gaps] {
            if let Some(cell) = choices.get(self.chance.below(choices.len())) {
                robot.click_at(cell.rect.centre());
            }
        }
    }

    fn at_front_door(&mut self, robot: &mut Robot, hosts_room: Option<Location>) {
        if press(robot, "No connection. Try again") || press(robot, "Choose a name") {
            return;
        }
        if self.is_going_home || !robot.has_control("My games") {
            return;
        }
        match (self.habit, hosts_room) {
            (Habit::Hosts, _) => {
                press(robot, "Open a room");
            }
            (Habit::Joins, Some(room)) => {
                robot.go(&room.to_string());
            }
            (Habit::Joins, None) => {}
            (Habit::PlaysRanked, _) => {
                let leaderboard = LEADERBOARDS[self.chance.below(LEADERBOARDS.len())];
                robot.go(&format!("/online/leaderboards/{leaderboard}"));
            }
        }
    }

    fn at_leaderboard(&mut self, robot: &mut Robot) {
        let stays = !self.is_going_home && self.chance.below(4) > 0;
        if !(stays && (press(robot, "Play") || press(robot, "Play your one attempt"))) {
            press(robot, "Back");
        }
    }

    fn in_room(&mut self, robot: &mut Robot, hosts_room: Option<Location>) {
        let words = robot.words();
        if words.contains("Connecting") {
            self.ready_at = robot.age;
        }
        // To walk out is to give up any match, which may be on its way to a player who is ready.
        let is_free = robot.has_control("Ready")
            && !words.contains("In a match")
            && !words.contains("Connecting");
        let wants_out = self.is_going_home || room_of(robot) != hosts_room;
        if !wants_out {
            if is_free && self.chance.below(3) == 0 {
                robot.choose(
                    "Your game",
                    ["Blocks", "Chains", "Chains"][self.chance.below(3)],
                );
                press(robot, "Ready");
                self.ready_at = robot.age;
            }
        } else if is_free && robot.age > self.ready_at + SURE_AFTER {
            press(robot, "Back");
        } else {
            press(robot, "Waiting for the others");
        }
    }
}

fn after_game(robot: &mut Robot) {
    if press(robot, "Resume") || robot.words().contains("Waiting for the server to count") {
        return;
    }
    if !press(robot, "Close") && press(robot, "Menu") {
        robot.go("/online");
    }
}
