//! What must hold at every stop: no cut text, no overlap, no nameless control, and a way out.

use std::collections::BTreeSet;

use tilefall_app::{Language, Location, Node, Role};
use tilefall_draw::{Rect, Shape, Surface};

use super::stops::{STOPS, Venue};
use crate::robot::{
    Drawing, DrawnText, Robot, desk, measure_for, sideways_phone, terminal, upright_phone,
};

/// Renderers of pixels shrink a board's text this far before they cut it.
const MIN_SCALE: f32 = 0.7;
const MIN_FONT_SIZE: f32 = 10.0;
const MIN_TARGET: f32 = 44.0;
/// The messages on the controls that lead towards the menu.
const WAYS_OUT: [&str; 8] = [
    "back",
    "to-menu",
    "leave",
    "cancel",
    "done",
    "next-mistake",
    "keep-ranked",
    "action-pause",
];

fn overlap(a: Rect, b: Rect) -> bool {
    let across = a.right().min(b.right()) - a.x.max(b.x);
    let down = a.bottom().min(b.bottom()) - a.y.max(b.y);
    across > 0.6 && down > 0.6
}

fn is_inside(rect: Rect, surface: Surface) -> bool {
    rect.x > -0.6
        && rect.y > -0.6
        && rect.right() < surface.size.w + 0.6
        && rect.bottom() < surface.size.h + 0.6
}

/// A line of text where its letters are.
struct Ink<'a> {
    text: &'a DrawnText,
    rect: Rect,
    scale: f32,
}

fn ink_of<'a>(text: &'a DrawnText, venue: &Venue) -> Ink<'a> {
    let width = measure_for(venue.surface).width(&text.words, text.style.size, text.style.bold);
    let scale = (text.bounds.w / width).min(1.0);
    let height = if venue.is_terminal() {
        2.0
    } else {
        0.9 * text.style.size * scale
    };
    let x = text.style.align.start(text.bounds, width * scale);
    let rect = Rect::new(
        x,
        text.bounds.centre().y - height / 2.0,
        width * scale,
        height,
    );
    Ink { text, rect, scale }
}

/// Whether a dialog or a notice lies over it.
fn is_covered(ink: &Ink<'_>, drawing: &Drawing) -> bool {
    let mut above = drawing.sprites[ink.text.sprites_below..].iter();
    above.any(|drawn| {
        matches!(drawn.sprite.shape, Shape::Panel(_))
            && drawn.sprite.colour.a == 255
            && overlap(drawn.rect, ink.rect)
    })
}

fn text_faults(robot: &Robot, venue: &Venue, has_overlay: bool) -> Vec<String> {
    let drawing = robot.drawing();
    let written = drawing
        .texts
        .iter()
        .filter(|text| !text.words.trim().is_empty());
    let inks: Vec<Ink<'_>> = written.map(|text| ink_of(text, venue)).collect();
    let mut faults = Vec::new();
    for (index, ink) in inks.iter().enumerate() {
        let words = &ink.text.words;
        if is_covered(ink, &drawing) {
            if !has_overlay {
                faults.push(format!("`{words}` is under a panel"));
            }
            continue;
        }
        let least_scale = if venue.is_terminal() { 1.0 } else { MIN_SCALE };
        if ink.scale < least_scale
            || ink.text.bounds.h < ink.rect.h
            || !is_inside(ink.rect, venue.surface)
        {
            faults.push(format!("`{words}` is cut"));
        }
        if !venue.is_terminal() && ink.text.style.size * ink.scale < MIN_FONT_SIZE {
            faults.push(format!("`{words}` is too small to read"));
        }
        for other in inks[index + 1..]
            .iter()
            .filter(|other| overlap(ink.rect, other.rect))
        {
            faults.push(format!("`{words}` overlaps `{}`", other.text.words));
        }
    }
    faults
}

fn control_faults(robot: &Robot, venue: &Venue) -> Vec<String> {
    let mut faults = Vec::new();
    let controls = robot.controls();
    if controls
        .iter()
        .any(|control| control.name.trim().is_empty())
    {
        faults.push("a control has no name".into());
    }
    // A board's cells are as large as the board allows, and its corner may hold the pause button.
    let is_button = |control: &&Node| {
        control.rect.h > 0.0 && !matches!(control.role, Role::Board | Role::GridCell { .. })
    };
    let buttons: Vec<&Node> = controls.iter().filter(is_button).collect();
    for (index, button) in buttons.iter().enumerate() {
        let name = &button.name;
        if !is_inside(button.rect, venue.surface) {
            faults.push(format!("`{name}` is off the screen"));
        }
        if venue.is_phone() && button.rect.w.min(button.rect.h) < MIN_TARGET {
            faults.push(format!("`{name}` is too small for a finger"));
        }
        for other in buttons[index + 1..]
            .iter()
            .filter(|other| overlap(button.rect, other.rect))
        {
            faults.push(format!("`{name}` overlaps `{}`", other.name));
        }
    }
    faults
}

/// With nothing but a finger, or the mouse.
fn reaches_menu(robot: &mut Robot, venue: &Venue) -> bool {
    for _ in 0..10 {
        if robot.address() == "/" {
            return true;
        }
        let Some(id) = WAYS_OUT
            .iter()
            .find(|id| robot.has_control(&venue.text.get(id)))
        else {
            return false;
        };
        venue.press(robot, id);
    }
    false
}

fn walk(surface: Surface) {
    let mut faults = BTreeSet::new();
    for language in Language::ALL {
        let venue = Venue::new(surface, language);
        for stop in STOPS {
            let mut robot = (stop.reach)(&venue);
            let has_dialog = robot.nodes().iter().any(|node| node.role == Role::Dialog);
            let mut found = text_faults(
                &robot,
                &venue,
                has_dialog || robot.app.remark().is_some() || !robot.app.warnings().is_empty(),
            );
            found.extend(control_faults(&robot, &venue));
            if !reaches_menu(&mut robot, &venue) {
                found.push(format!("there is no way out of {}", robot.address()));
            }
            faults.extend(
                found
                    .into_iter()
                    .map(|fault| format!("{} ({}): {fault}", stop.name, language.code())),
            );
        }
    }
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn every_screen_is_whole_in_a_standard_terminal() {
    walk(terminal());
}

#[test]
fn every_screen_is_whole_on_an_upright_phone() {
    walk(upright_phone());
}

#[test]
fn every_screen_is_whole_on_a_phone_on_its_side() {
    walk(sideways_phone());
}

#[test]
fn every_screen_is_whole_on_a_large_display() {
    walk(Surface::pixels(1920, 1080));
}

#[test]
fn the_walk_stops_at_every_kind_of_place() {
    // A new kind of place does not compile until it is numbered here, and then needs a stop.
    let number = |location: &Location| match location {
        Location::Menu => 0,
        Location::Modes(..) => 1,
        Location::Versus(_) => 2,
        Location::WatchBot(_) => 3,
        Location::Game(_) => 4,
        Location::ServerGame => 5,
        Location::Running(_) => 6,
        Location::Replays(_) => 7,
        Location::Watch(..) => 8,
        Location::Review(..) => 9,
        Location::Records => 10,
        Location::Mistakes => 11,
        Location::Mistake(_) => 12,
        Location::Editor(..) => 13,
        Location::Settings(_) => 14,
        Location::Bindings(_) => 15,
        Location::TryOut => 16,
        Location::Help(_) => 17,
        Location::Online => 18,
        Location::Leaderboard(_) => 19,
        Location::Room(..) => 20,
        Location::Form(..) => 21,
        Location::Backups => 22,
        Location::GhostRace { .. } => 23,
        Location::Learn(..) => 24,
        Location::Study(_) => 25,
        Location::Clears(_) => 26,
        Location::Insights(_) => 27,
        Location::RankedGame(..) => 28,
        Location::Account => 29,
        Location::OwnReplays => 30,
        Location::Battle(_) => 31,
        Location::QuickMatch { .. } => 32,
        Location::Ratings(_) => 33,
        Location::Profile(..) => 34,
        Location::Tournaments => 35,
        Location::NewTournament => 36,
        Location::Tournament(..) => 37,
    };
    let venue = Venue::new(desk(), Language::English);
    let visited: BTreeSet<u8> = STOPS
        .iter()
        .map(|stop| number(&(stop.reach)(&venue).app.trail().pop().unwrap()))
        .collect();
    assert_eq!(visited, (0..=37).collect());
}
