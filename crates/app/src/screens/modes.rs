//! The modes of one game, each with a line about it and the one option that players change most.

use tilefall_referee::GameRequest;
use tilefall_rules::{GameKind, Rules};

use super::{Dealing, Go, Screen};
use crate::context::Context;
use crate::text::Text;
use crate::ui::{List, Page, Painter, Picked, Row};
use crate::{Message, games};

/// A rule that can be changed from the menu, and the steps by which it has been.
#[derive(Clone, Copy)]
enum Tweak {
    Level {
        level: u32,
        lowest: u32,
        highest: u32,
    },
    Colours(u8),
    SrsPlus(bool),
    None,
}

impl Tweak {
    fn of(rules: &Rules) -> Self {
        match (rules.blocks(), rules.chains()) {
            (Some(blocks), _) if blocks.has_levels() => {
                let (lowest, highest) = blocks.start_levels().into_inner();
                Self::Level {
                    level: lowest,
                    lowest,
                    highest: if lowest == 0 { highest } else { 20 },
                }
            }
            (Some(_), _) => Self::SrsPlus(false),
            (_, Some(chains)) => Self::Colours(chains.colours()),
            _ => Self::None,
        }
    }

    fn step(&mut self, way: i32) {
        let cycle = |value: u32, lowest: u32, highest: u32| {
            lowest
                + ((value - lowest) as i32 + way).rem_euclid((highest - lowest + 1) as i32) as u32
        };
        match self {
            Self::Level {
                level,
                lowest,
                highest,
            } => *level = cycle(*level, *lowest, *highest),
            Self::Colours(colours) => *colours = cycle((*colours).into(), 3, 5) as u8,
            Self::SrsPlus(plus) => *plus = !*plus,
            Self::None => {}
        }
    }

    fn toml(self) -> String {
        match self {
            Self::Level { level, .. } => format!("start_level = {level}"),
            Self::Colours(colours) => format!("colours = {colours}"),
            Self::SrsPlus(true) => "rotation = 'srs+'".into(),
            Self::SrsPlus(false) | Self::None => String::new(),
        }
    }

    fn label(self, text: &Text) -> String {
        match self {
            Self::Level { level, .. } => text.count("option-level", level),
            Self::Colours(colours) => text.count("option-colours", colours),
            Self::SrsPlus(plus) => if plus { "SRS+" } else { "SRS" }.into(),
            Self::None => String::new(),
        }
    }
}

struct Mode {
    rules: Rules,
    tweak: Tweak,
}

pub(super) struct Modes {
    game: GameKind,
    modes: Vec<Mode>,
    list: List,
}

impl Modes {
    pub(super) fn new(game: GameKind) -> Self {
        let rules = game
            .modes()
            .filter(|&mode| mode != "versus")
            .filter_map(|mode| Rules::standard(game, mode).ok());
        let modes = rules
            .map(|rules| Mode {
                tweak: Tweak::of(&rules),
                rules,
            })
            .collect();
        Self {
            game,
            modes,
            list: List::new(true),
        }
    }

    fn row(&self, index: usize, text: &Text) -> Row {
        let Mode { rules, tweak } = &self.modes[index];
        let mut label = text.mode(rules.mode());
        if !rules.is_standard() {
            label = format!("{label} · {}", text.get("unranked"));
        }
        let value = if index == self.list.index || !rules.is_standard() {
            tweak.label(text)
        } else {
            String::new()
        };
        let detail = text.get(&format!("about-{}-{}", self.game, rules.mode()));
        Row {
            label,
            detail,
            adjustable: !value.is_empty(),
            value,
            alarming: false,
        }
    }
}

impl Screen for Modes {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let page = Page::new(&cx.look);
        let adjustable = |index: usize| !matches!(self.modes[index].tweak, Tweak::None);
        match self
            .list
            .update(message, (page.body, self.modes.len()), adjustable, cx)
        {
            Some(Picked::Select(index)) => {
                return Go::Push(Dealing::start(
                    GameRequest::new(self.modes[index].rules.clone()),
                    cx,
                ));
            }
            Some(Picked::Adjust(index, way)) => {
                let Mode { rules, tweak } = &mut self.modes[index];
                tweak.step(way);
                let standard = Rules::standard(self.game, rules.mode());
                if let Ok(changed) = standard.and_then(|rules| rules.with_toml(&tweak.toml())) {
                    *rules = changed;
                }
            }
            None if page.goes_back(message) => return Go::Back,
            None => {}
        }
        Go::Stay
    }

    fn announcement(&self, cx: &Context) -> String {
        self.row(self.list.index, &cx.look.text).spoken()
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, accent, text) = (Page::new(p), games::of(self.game).accent(), &cx.look.text);
        page.view(&text.game(self.game), &cx.hint("hint-list"), accent, p);
        self.list.view(
            (page.body, self.modes.len()),
            |index| self.row(index, text),
            accent,
            p,
        );
    }
}
