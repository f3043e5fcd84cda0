//! The first screen: a card for each game, and the way to everything else.

use std::cell::OnceCell;

use tilefall_client::{Command, Entry, Intent, Topic};
use tilefall_draw::Align;
use tilefall_rules::GameKind;
use tilefall_stage::{MenuPreview, paint_logo, view_of};
use tilefall_ui::{
    Alignment, Element, Font, Gap, Length, Tone, button, button_row, card, column, decoration,
    heading, hint, layers, row, text,
};

use crate::env::Env;
use crate::location::{HelpTopic, LearnTab, Location, ReplayFilter, SettingsTab};
use crate::outbox::{Navigation, Outbox};
use crate::screen::{Screen, ScreenBase};

/// A terminal with fewer lines has no room for the logo.
const LINES_FOR_LOGO: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Menu {
    /// Made at the first sight of the menu, which a game from the command line may never have.
    previews: OnceCell<Vec<MenuPreview>>,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Game(GameKind),
    Continue(GameKind),
    FirstLesson(GameKind),
    /// One of [`PLACES`].
    Place(usize),
    Quit,
}

struct MenuPlace {
    label: &'static str,
    location: fn(Env<'_>) -> Location,
}

const fn place(label: &'static str, location: fn(Env<'_>) -> Location) -> MenuPlace {
    MenuPlace { label, location }
}

const PLACES: &[MenuPlace] = &[
    place("learn", |_| {
        Location::Learn(GameKind::ALL[0], LearnTab::Lessons)
    }),
    place("mode-versus", |env| {
        Location::Versus(env.client.library().match_choices().to_vec())
    }),
    place("online", |_| Location::Online),
    place("watch-bot", |_| Location::WatchBot(Vec::new())),
    place("replays", |_| Location::Replays(ReplayFilter::All)),
    place("records", |_| Location::Records),
    place("insights", |env| {
        let last = env.client.library().recent_games(None, 1).pop();
        Location::Insights(last.map_or(GameKind::ALL[0], |entry| entry.game))
    }),
    place("mistakes", |_| Location::Mistakes),
    place("editor", |_| Location::Editor(GameKind::ALL[0], 0)),
    place("settings", |_| Location::Settings(SettingsTab::General)),
    place("help", |_| Location::Help(HelpTopic::Games)),
];

impl ScreenBase for Menu {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Menu
    }

    fn title(&self, _: Env<'_>) -> String {
        "tilefall".into()
    }
}

impl Screen for Menu {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Game(game) => out.go(Location::Modes(game, Vec::new())),
            Message::Continue(game) => {
                if let Some(entry) = env.client.library().unfinished(game) {
                    out.navigate(Navigation::Continue(entry.name.clone()));
                }
            }
            Message::FirstLesson(game) => {
                out.go(Location::Study(Topic::lesson(&first_lesson(game))));
            }
            Message::Place(index) => out.go((PLACES[index].location)(env)),
            Message::Quit => out.send(Intent::Host(Command::Quit)),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let scene = env.scene();
        let games = if scene.is_portrait() {
            column().gap(Gap::Small)
        } else {
            row().gap(Gap::Medium)
        };
        let games = games
            .fill()
            .extend((0..GameKind::ALL.len()).map(|index| self.game(index, env)));
        let mut sheet = column()
            .gap(if scene.is_coarse() || scene.is_short() {
                Gap::Small
            } else {
                Gap::Medium
            })
            .padding(Gap::Medium, Gap::Small)
            .width_up_to(Length::new(if scene.is_short() { 35.0 } else { 31.0 }, 80))
            .height_up_to(Length::new(
                if scene.is_portrait() { 34.0 } else { 24.0 },
                27,
            ))
            .fill()
            .push(masthead(env))
            .push(games)
            .push(places(env));
        if env.shows_keys() {
            sheet = sheet.push(
                hint(env.text.get("hint-menu"))
                    .text_align(Align::Centre)
                    .rigid(),
            );
        }
        let glow = decoration(|_, painter| {
            let mut content = painter.style.scene.content;
            let diameter = content.h * 1.7;
            let top = content.take_top(content.h / 5.0);
            painter.glow(
                top.centre(),
                diameter,
                painter.style.theme.accent.faded(0.17),
            );
        });
        layers([
            glow,
            column()
                .justify(Alignment::Centre)
                .align_items(Alignment::Centre)
                .push(sheet),
        ])
    }
}

fn masthead<'a>(env: Env<'_>) -> Element<'a, Message> {
    let scene = env.scene();
    let tagline = heading(format!("tilefall · {}", env.text.get("tagline")))
        .font(Font::BODY)
        .tone(Tone::Muted);
    if scene.is_short() {
        let logo = decoration(paint_logo)
            .width(Length::new(8.6, 0))
            .height(Length::new(1.5, 0));
        let line = row()
            .gap(Gap::Large)
            .justify(Alignment::Centre)
            .align_items(Alignment::Centre);
        return line.rigid().push(logo).push(tagline);
    }
    let has_room = !scene.is_coarse() || scene.content.h >= LINES_FOR_LOGO * scene.unit;
    let height = Length::new(if scene.is_portrait() { 2.6 } else { 3.5 }, 5);
    let logo = has_room.then(|| decoration(paint_logo).height(height));
    column()
        .gap(Gap::Small)
        .padding(Gap::None, Gap::Small)
        .rigid()
        .extend(logo)
        .push(tagline.text_align(Align::Centre))
}

fn places<'a>(env: Env<'_>) -> Element<'a, Message> {
    let mut buttons = Vec::new();
    for (index, place) in PLACES.iter().enumerate() {
        buttons.push(button(env.text.get(place.label), Message::Place(index)));
    }
    if env.client.settings().host().can_quit {
        buttons.push(button(env.text.get("quit"), Message::Quit));
    }
    let across = if env.scene().is_portrait() {
        3
    } else {
        buttons.len().div_ceil(2)
    };
    let mut lines = column()
        .gap(if env.scene().is_coarse() {
            Gap::Medium
        } else {
            Gap::Small
        })
        .rigid();
    let mut buttons = buttons.into_iter().peekable();
    while buttons.peek().is_some() {
        let line = buttons.by_ref().take(across);
        // Equal widths look best, but only a wide screen has room for the longest word in each.
        lines = lines.push(if env.scene().is_portrait() || env.scene().is_coarse() {
            button_row(line)
        } else {
            row().gap(Gap::Small).extend(line.map(Element::fill))
        });
    }
    lines
}

impl Menu {
    fn preview(&self, index: usize) -> &MenuPreview {
        let make = |&game| MenuPreview::new(game).expect("every game has a preview");
        &self
            .previews
            .get_or_init(|| GameKind::ALL.iter().map(make).collect())[index]
    }

    /// A game's card, and a button that plays on in it or that teaches it.
    fn game<'a>(&'a self, index: usize, env: Env<'a>) -> Element<'a, Message> {
        let game = GameKind::ALL[index];
        let scene = env.scene();
        let picture =
            decoration(move |area, painter| self.preview(index).paint(area, env.look, painter));
        let about = env.text.get(&format!("about-{game}"));
        let name = text(env.text.game(game))
            .font(Font::bold(1.0))
            .tone(Tone::Accent);
        let words = column()
            .justify(Alignment::Centre)
            .push(name.text_align(Align::Centre))
            .push(hint(&about).text_align(Align::Centre));
        let content = if scene.is_phone() {
            row()
                .gap(Gap::Small)
                .push(picture.fill())
                .push(words.fill())
        } else {
            column()
                .gap(Gap::Small)
                .push(picture.fill())
                .push(words.height(Length::new(3.0, 3)).rigid())
        };
        let card = card(env.text.game(game), content, Message::Game(game)).described(about);
        let offer = match env.client.library().unfinished(game) {
            Some(entry) => Some(continue_button(entry, env)),
            None => first_lesson_button(game, env),
        };
        column()
            .gap(Gap::Small)
            .accent(view_of(game).accent())
            .fill()
            .push(card.fill())
            .extend(offer)
    }
}

fn first_lesson(game: GameKind) -> String {
    format!("{game}-first")
}

/// It is offered until the player has had the lesson, or has played the game without it.
fn first_lesson_button<'a>(game: GameKind, env: Env<'_>) -> Option<Element<'a, Message>> {
    let has_played = env
        .client
        .library()
        .entries()
        .iter()
        .any(|entry| entry.game == game);
    if has_played || env.client.progress().has_finished(&first_lesson(game)) {
        return None;
    }
    let offer = button(env.text.get("first-lesson"), Message::FirstLesson(game));
    Some(offer.described(env.text.game(game)))
}

fn continue_button<'a>(entry: &Entry, env: Env<'_>) -> Element<'a, Message> {
    let label = env
        .text
        .with("continue", [("mode", env.text.mode(&entry.mode).into())]);
    let button = button(label, Message::Continue(entry.game));
    let is_game_just_left = env.client.library().entries().first() == Some(entry);
    if is_game_just_left {
        button.autofocus()
    } else {
        button
    }
}
