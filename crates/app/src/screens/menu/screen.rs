//! The menu's layout, and its cards of games.

use tilefall_client::{Command, Entry, Intent, Topic};
use tilefall_draw::Align;
use tilefall_rules::GameKind;
use tilefall_stage::{paint_logo, view_of};
use tilefall_ui::{
    Alignment, Element, Font, Gap, Length, Tone, card, column, decoration, heading, hint,
    quiet_button, row, text,
};

use super::buttons::buttons;
use super::message::Message;
use crate::env::Env;
use crate::location::{LearnTab, Location};
use crate::outbox::{Navigation, Outbox};
use crate::parts::GamePictures;
use crate::screen::{Screen, ScreenBase};

/// A terminal with fewer lines has no room for the logo.
const LINES_FOR_LOGO: f32 = 24.0;

#[derive(Default)]
pub(crate) struct Menu {
    pictures: GamePictures,
    /// The kind of the player's latest game. Finding it takes too long to do in every frame.
    last_game: Option<GameKind>,
    /// The revision of the library in which that was found.
    library_revision: Option<u64>,
}

impl ScreenBase for Menu {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Menu
    }

    fn title(&self, _: Env<'_>) -> String {
        "tilefall".into()
    }

    fn sync(&mut self, env: Env<'_>, _: &mut Outbox) {
        let library = env.client.library();
        if self.library_revision != Some(library.revision()) {
            self.library_revision = Some(library.revision());
            let latest = library.recent_games(None, 1).pop();
            self.last_game = latest.map(|entry| entry.game);
        }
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
            Message::Lessons(game) => out.go(Location::Learn(game, LearnTab::Lessons)),
            Message::Place(place) => out.go(place.location(self.last_game, env)),
            Message::Next(step) => out.go(step.location()),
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
        let mut games = games.fill();
        for &game in GameKind::ALL {
            games = games.push(self.game_card(game, env).push(offer(game, env)));
        }
        let mut sheet = column()
            .gap(if scene.is_coarse() || scene.is_short() {
                Gap::Small
            } else {
                Gap::Medium
            })
            .padding(Gap::Medium, Gap::Small)
            .width_up_to(Length::new(35.0, 80))
            .height_up_to(Length::new(
                if scene.is_portrait() { 34.0 } else { 24.0 },
                27,
            ))
            .fill()
            .push(masthead(env))
            .push(games)
            .push(buttons(self.last_game, env));
        if env.shows_keys() {
            sheet = sheet.push(
                hint(env.text.get("hint-menu"))
                    .text_align(Align::Centre)
                    .rigid(),
            );
        }
        column()
            .justify(Alignment::Centre)
            .align_items(Alignment::Centre)
            .push(sheet)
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
    let height = Length::new(if scene.is_portrait() { 2.2 } else { 2.6 }, 5);
    let logo = has_room.then(|| decoration(paint_logo).height(height));
    column()
        .gap(Gap::Small)
        .padding(Gap::None, Gap::Small)
        .rigid()
        .extend(logo)
        .push(tagline.text_align(Align::Centre))
}

impl Menu {
    fn game_card<'a>(&'a self, game: GameKind, env: Env<'a>) -> Element<'a, Message> {
        let scene = env.scene();
        let picture = self.pictures.of(game, env);
        let about = env.text.get(&format!("about-{game}"));
        let invitation = env
            .text
            .with("play-game", [("game", env.text.game(game).into())]);
        let name = text(invitation).font(Font::bold(1.0)).tone(Tone::Accent);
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
        column()
            .gap(Gap::Small)
            .accent(view_of(game).accent())
            .fill()
            .push(card.fill())
    }
}

/// The button under a game's card, which plays on in it or teaches it.
fn offer<'a>(game: GameKind, env: Env<'_>) -> Element<'a, Message> {
    match env.client.library().unfinished(game) {
        Some(entry) => continue_button(entry, env),
        None => lesson_button(game, env),
    }
}

fn first_lesson(game: GameKind) -> String {
    format!("{game}-first")
}

/// The first lesson is offered until the player has had it, or has played the game without it.
fn lesson_button<'a>(game: GameKind, env: Env<'_>) -> Element<'a, Message> {
    let has_played = env
        .client
        .library()
        .entries()
        .iter()
        .any(|entry| entry.game == game && !entry.is_by_bot());
    let offer = if has_played || env.client.progress().has_finished(&first_lesson(game)) {
        quiet_button(env.text.get("lessons"), Message::Lessons(game))
    } else {
        quiet_button(env.text.get("first-lesson"), Message::FirstLesson(game))
    };
    offer.described(env.text.game(game))
}

fn continue_button<'a>(entry: &Entry, env: Env<'_>) -> Element<'a, Message> {
    let label = env
        .text
        .with("continue", [("mode", env.text.mode(&entry.mode).into())]);
    let button = quiet_button(label, Message::Continue(entry.game));
    let is_game_just_left = env.client.library().entries().first() == Some(entry);
    if is_game_just_left {
        button.autofocus()
    } else {
        button
    }
}
