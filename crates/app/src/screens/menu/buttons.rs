//! The buttons under the games: the three main ways on, what to do next, and the tools.

use tilefall_draw::{Colour, Icon};
use tilefall_rules::GameKind;
use tilefall_ui::{
    Element, Gap, IconPlace, Length, button, button_row, column, illustrated_button, quiet_button,
    row,
};

use super::message::Message;
use super::next_steps::NextStep;
use super::places::Place;
use crate::env::Env;

/// What a button of the menu shows and sends.
struct MenuButton {
    icon: Icon,
    label: String,
    colour: Colour,
    message: Message,
}

fn place_button(place: Place, env: Env<'_>) -> MenuButton {
    let (icon, label) = match place {
        Place::Learn => (Icon::Book, "learn"),
        Place::Versus => (Icon::Swords, "mode-versus"),
        Place::Online => (Icon::Globe, "online"),
        Place::WatchBot => (Icon::Robot, "watch-bot"),
        Place::Replays => (Icon::Film, "replays"),
        Place::Records => (Icon::Trophy, "records"),
        Place::Insights => (Icon::Chart, "insights"),
        Place::Mistakes => (Icon::Target, "mistakes"),
        Place::Editor => (Icon::Pencil, "editor"),
        Place::Settings => (Icon::Sliders, "settings"),
        Place::Help => (Icon::Question, "help"),
    };
    let theme = env.theme();
    let colour = match place {
        Place::Learn => theme.good,
        Place::Versus => theme.bad,
        _ => theme.accent,
    };
    MenuButton {
        icon,
        colour,
        label: env.text.get(label),
        message: Message::Place(place),
    }
}

fn step_button(step: NextStep, env: Env<'_>) -> MenuButton {
    let text = env.text;
    let is_brief = env.scene().is_phone() || env.scene().is_coarse();
    let label = match step {
        NextStep::DailyPuzzle(_) if is_brief => text.get("run-daily"),
        NextStep::DailyPuzzle(game) => format!("{} · {}", text.get("run-daily"), text.game(game)),
        NextStep::Train(_, fault) if !is_brief => {
            let name = env.commentator().weakness(fault);
            text.with("train-fault", [("fault", name.into())])
        }
        NextStep::FindWeakestPoint(_) | NextStep::Train(..) => text.get("weakest-point"),
    };
    let icon = match step {
        NextStep::DailyPuzzle(_) => Icon::Calendar,
        NextStep::FindWeakestPoint(_) | NextStep::Train(..) => Icon::Target,
    };
    MenuButton {
        icon,
        label,
        colour: env.theme().warning,
        message: Message::Next(step),
    }
}

#[derive(Clone, Copy)]
enum Rank {
    Main,
    Tool,
}

/// Buttons side by side. A terminal has no room for their icons, and fills only the main ones.
fn line<'a>(entries: Vec<MenuButton>, rank: Rank, env: Env<'_>) -> Element<'a, Message> {
    let entries = entries.into_iter();
    if env.scene().is_coarse() {
        let plain_button = |entry: MenuButton| match rank {
            Rank::Main => button(entry.label, entry.message).accent(entry.colour),
            Rank::Tool => quiet_button(entry.label, entry.message).accent(entry.colour),
        };
        return button_row(entries.map(plain_button));
    }
    let icons = match rank {
        Rank::Main => IconPlace::Beside,
        Rank::Tool => IconPlace::Above,
    };
    let buttons = entries.map(|entry| {
        illustrated_button(entry.icon, icons, entry.label, entry.message).accent(entry.colour)
    });
    // Equal widths look best, but a phone has no room for the longest word in each.
    if env.scene().is_phone() {
        button_row(buttons)
    } else {
        row()
            .gap(Gap::Small)
            .rigid()
            .extend(buttons.map(Element::fill))
    }
}

pub(super) fn buttons<'a>(last_game: Option<GameKind>, env: Env<'_>) -> Element<'a, Message> {
    let scene = env.scene();
    let mut main: Vec<MenuButton> = Place::MAIN.map(|place| place_button(place, env)).into();
    let mut next: Vec<MenuButton> = NextStep::all(last_game, env)
        .map(|step| step_button(step, env))
        .collect();
    let mut tools: Vec<MenuButton> = Place::TOOLS.map(|place| place_button(place, env)).into();
    if env.client.settings().host().can_quit {
        tools.push(MenuButton {
            icon: Icon::Power,
            colour: env.theme().accent,
            label: env.text.get("quit"),
            message: Message::Quit,
        });
    }
    if scene.is_short() || scene.is_coarse() {
        main.append(&mut next);
    }

    let mut main_line = line(main, Rank::Main, env);
    if !scene.is_phone() && !scene.is_coarse() {
        main_line = main_line.height(Length::new(2.2, 0));
    }
    let mut lines = vec![main_line];
    if !next.is_empty() {
        lines.push(line(next, Rank::Main, env));
    }
    if scene.is_portrait() || scene.is_coarse() {
        let second_half = tools.split_off(tools.len().div_ceil(2));
        lines.push(line(tools, Rank::Tool, env));
        tools = second_half;
    }
    lines.push(line(tools, Rank::Tool, env));
    column().gap(Gap::Small).rigid().extend(lines)
}
