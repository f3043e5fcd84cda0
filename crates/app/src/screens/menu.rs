//! The first screen: a card for each game, and the way to everything else.

use std::cell::OnceCell;

use tilefall_draw::{Align, Rect};
use tilefall_rules::GameKind;

use super::coach::Mistakes;
use super::editor::Editor;
use super::help::Help;
use super::modes::Modes;
use super::poster::{self, Poster};
use super::records::Records;
use super::replays::Replays;
use super::settings::SettingsScreen;
use super::versus::Versus;
use super::{Go, Loading, Online, Purpose, Screen};
use crate::context::Context;
use crate::settings::Action;
use crate::ui::{Button, Focus, Font, Painter};
use crate::{Command, Message, games};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Game(GameKind),
    Continue(GameKind),
    Versus,
    Online,
    Bot,
    Replays,
    Records,
    Mistakes,
    Editor,
    Settings,
    Help,
    Quit,
}

#[derive(Default)]
pub(crate) struct Menu {
    focus: Focus<Choice>,
    /// Made at the first sight of the menu, which a game from the command line may never have.
    posters: OnceCell<Vec<Option<Poster>>>,
}

struct Layout {
    logo: Rect,
    tagline: Rect,
    buttons: Vec<Button<Choice>>,
    footer: Rect,
}

fn others(cx: &Context) -> Vec<(Choice, &'static str)> {
    let mut others = vec![
        (Choice::Versus, "mode-versus"),
        (Choice::Online, "online"),
        (Choice::Bot, "watch-bot"),
        (Choice::Replays, "replays"),
        (Choice::Records, "records"),
        (Choice::Mistakes, "mistakes"),
        (Choice::Editor, "editor"),
        (Choice::Settings, "settings"),
        (Choice::Help, "help"),
    ];
    others.extend(cx.host.can_quit.then_some((Choice::Quit, "quit")));
    others
}

fn layout(cx: &Context) -> Layout {
    let (look, others) = (&cx.look, others(cx));
    let (content, portrait) = (look.scene.content, look.scene.is_portrait());
    let height = (content.h - look.space(1.0, 0.0)).min(look.space(31.0, 25.0));
    let width = (content.w - look.space(1.0, 1.0)).min(look.space(30.0, 39.0));
    let mut area = look.scene.snap(content.centred(width, height));
    let (gap, across) = (
        look.space(0.35, 1.0),
        look.space(if portrait { 0.35 } else { 0.7 }, 1.0),
    );

    let roomy = area.h >= look.space(0.0, 23.0);
    area.take_top(look.space(0.4, 0.0));
    let logo = area.take_top(look.space(
        if portrait { 2.6 } else { 3.5 },
        if roomy { 5.0 } else { 0.0 },
    ));
    let tagline = area.take_top(look.space(1.7, if roomy { 2.0 } else { 1.0 }));
    let footer = area.take_bottom(look.space(1.1, 1.0));
    let per_row = if portrait {
        3
    } else {
        others.len().div_ceil(2)
    };
    let rows = others.len().div_ceil(per_row);
    let bar = area.take_bottom(rows as f32 * (look.space(1.6, 1.0) + gap) - gap);
    area.take_bottom(look.space(0.6, 1.0));

    let mut buttons = Vec::new();
    for (index, &game) in GameKind::ALL.iter().enumerate() {
        let count = GameKind::ALL.len();
        let card = if portrait {
            area.row(index, count, gap)
        } else {
            area.column(index, count, across)
        };
        let mut card = look.scene.snap(card);
        let resume = cx.library.unfinished(game).map(|entry| {
            let label = look
                .text
                .with("continue", [("mode", look.text.mode(&entry.mode).into())]);
            let rect = card.take_bottom(look.space(1.4, 1.0));
            card.take_bottom(look.space(0.2, 0.0));
            (
                entry,
                Button {
                    choice: Choice::Continue(game),
                    label,
                    rect,
                },
            )
        });
        buttons.push(Button {
            choice: Choice::Game(game),
            label: look.text.game(game),
            rect: card,
        });
        if let Some((entry, button)) = resume {
            // The first button has the focus, and that should be the game just left.
            buttons.insert(
                if cx.library.latest() == Some(entry) {
                    0
                } else {
                    buttons.len()
                },
                button,
            );
        }
    }
    let others = others
        .into_iter()
        .map(|(choice, id)| (choice, look.text.get(id)));
    buttons.extend(Button::grid(others.collect(), bar, per_row, look));
    Layout {
        logo,
        tagline,
        buttons,
        footer,
    }
}

impl Screen for Menu {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        if cx.action(message) == Some(Action::Help) {
            return Go::Push(Box::new(Help::Games));
        }
        match self.focus.update(message, &layout(cx).buttons, cx) {
            Some(Choice::Game(game)) => return Go::Push(Box::new(Modes::new(game))),
            Some(Choice::Continue(game)) => {
                let name = cx.library.unfinished(game).map(|entry| entry.name.clone());
                return name.map_or(Go::Stay, |name| {
                    Go::Push(Loading::new(name, Purpose::Continue, cx))
                });
            }
            Some(choice @ (Choice::Versus | Choice::Bot)) => {
                return Go::Push(Box::new(Versus::new(choice == Choice::Bot)));
            }
            Some(Choice::Online) => return Go::Push(Online::open(None, cx)),
            Some(Choice::Replays) => return Go::Push(Box::new(Replays::new(cx))),
            Some(Choice::Mistakes) => return Go::Push(Box::new(Mistakes::new())),
            Some(Choice::Records) => return Go::Push(Box::new(Records::new())),
            Some(Choice::Editor) => return Go::Push(Editor::resume(GameKind::Blocks, cx)),
            Some(Choice::Settings) => return Go::Push(Box::new(SettingsScreen::new())),
            Some(Choice::Help) => return Go::Push(Box::new(Help::Games)),
            Some(Choice::Quit) => cx.commands.push(Command::Quit),
            None => {}
        }
        Go::Stay
    }

    fn announcement(&self, cx: &Context) -> String {
        self.focus.label(&layout(cx).buttons)
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let Layout {
            logo,
            tagline,
            buttons,
            footer,
        } = layout(cx);
        p.glow(
            logo.centre(),
            p.scene.content.h * 1.7,
            p.theme.accent.faded(0.17),
        );
        if logo.h > 0.0 {
            poster::view_logo(logo, p);
        }
        let words = format!("tilefall · {}", p.text.get("tagline"));
        p.write(&words, tagline, Font::BODY, p.theme.muted, Align::Centre);
        let focused = self.focus.index(&buttons);
        for (index, button) in buttons.iter().enumerate() {
            match button.choice {
                Choice::Game(game) => self.view_card(game, button, index == focused, p),
                Choice::Continue(game) => {
                    button.view(index == focused, games::of(game).accent(), p)
                }
                _ => button.view(index == focused, p.theme.accent, p),
            }
        }
        p.write(
            &cx.hint("hint-menu"),
            footer,
            Font::SMALL,
            p.theme.muted,
            Align::Centre,
        );
    }
}

impl Menu {
    fn view_card(&self, game: GameKind, card: &Button<Choice>, focused: bool, p: &mut Painter<'_>) {
        let accent = games::of(game).accent();
        if focused {
            p.halo(card.rect, accent.faded(0.55));
        }
        if !p.scene.is_coarse() {
            p.panel(card.rect, p.theme.panel);
        }
        p.frame(
            card.rect,
            if focused {
                accent
            } else {
                p.theme.line.faded(0.6)
            },
        );
        let mut words = card.rect.inset(p.space(0.55, 0.5), p.space(0.55, 1.0));
        let picture = if p.scene.is_portrait() {
            let picture = words.take_left((words.w * 0.46).min(words.h * 1.34));
            words = words
                .inset(p.space(0.3, 0.0), 0.0)
                .centred(words.w - p.space(0.6, 0.0), p.space(2.9, 0.0));
            picture
        } else {
            let height = poster::height(
                Rect {
                    h: words.h - p.space(3.6, 3.0),
                    ..words
                },
                p,
            );
            words = p
                .scene
                .snap(words.centred(words.w, height + p.space(3.6, 3.0)));
            let picture = words.take_top(height);
            words.take_top(p.space(0.5, 0.0));
            picture
        };
        let posters = self
            .posters
            .get_or_init(|| GameKind::ALL.iter().map(|&g| Poster::new(g)).collect());
        if let Some((_, Some(poster))) =
            GameKind::ALL.iter().zip(posters).find(|(g, _)| **g == game)
        {
            poster.view(picture, p);
        }
        let name = if focused && p.marks {
            format!("> {} <", card.label)
        } else {
            card.label.clone()
        };
        let name_line = words.take_top(p.space(1.4, 1.0));
        if focused && p.scene.is_coarse() {
            p.panel(name_line, accent);
        }
        let ink = if focused && p.scene.is_coarse() {
            accent.ink()
        } else {
            p.theme.readable(accent)
        };
        p.write(&name, name_line, Font::bold(1.05), ink, Align::Centre);
        p.paragraph(
            &p.text.get(&format!("about-{game}")),
            words,
            Font::SMALL,
            p.theme.muted,
            Align::Centre,
        );
    }
}
