//! Sets up a match, or a game for the bot to show.

use tilefall_bots::Level;
use tilefall_referee::GameRequest;
use tilefall_rules::{GameKind, Rules};

use super::{Dealing, Go, Screen};
use crate::context::Context;
use crate::ui::{List, Page, Painter, Picked, Row, cycled};
use crate::{Message, Player};

pub(super) const MATCH_GAMES: [GameKind; 2] = [GameKind::Blocks, GameKind::Chains];
/// The modes in which the bot is shown.
const SHOWS: [(GameKind, &str); 5] = [
    (GameKind::Blocks, "practice"),
    (GameKind::Blocks, "sprint"),
    (GameKind::Blocks, "dig"),
    (GameKind::Chains, "practice"),
    (GameKind::Lines, "98"),
];

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Start,
    Opponent,
    /// A seat's game.
    Game(usize),
    Strength,
    Show(usize),
}

pub(super) struct Versus {
    only_watches: bool,
    /// A level, or past the last of them a friend.
    opponent: usize,
    games: [usize; 2],
    list: List,
}

pub(super) fn order(game: GameKind, mode: &str) -> GameRequest {
    GameRequest::new(Rules::standard(game, mode).expect("a standard mode"))
}

impl Versus {
    pub(super) fn new(only_watches: bool) -> Self {
        let opponent = if only_watches {
            Level::Max
        } else {
            Level::Normal
        } as usize;
        Self {
            only_watches,
            opponent,
            games: [0; 2],
            list: List::new(true),
        }
    }

    fn items(&self) -> Vec<Item> {
        if self.only_watches {
            (0..SHOWS.len())
                .map(Item::Show)
                .chain([Item::Strength, Item::Start, Item::Game(0), Item::Game(1)])
                .collect()
        } else {
            vec![Item::Start, Item::Opponent, Item::Game(0), Item::Game(1)]
        }
    }

    fn players(&self) -> [Player; 2] {
        match Level::ALL.get(self.opponent) {
            Some(&level) if self.only_watches => [Player::Bot(level); 2],
            Some(&level) => [Player::Person, Player::Bot(level)],
            None => [Player::Left, Player::Right],
        }
    }

    fn row(&self, item: Item, cx: &Context) -> Row {
        let text = &cx.look.text;
        let level = Level::ALL
            .get(self.opponent)
            .map_or("friend", |level| level.name());
        let (label, detail, value) = match item {
            Item::Start if self.only_watches => (
                text.get("two-bots"),
                text.get("about-versus"),
                String::new(),
            ),
            Item::Start => (
                text.get("start-match"),
                text.get("about-versus"),
                String::new(),
            ),
            Item::Opponent | Item::Strength => (
                text.get(if item == Item::Opponent {
                    "opponent"
                } else {
                    "strength"
                }),
                text.get(&format!("about-{level}")),
                text.get(&format!("level-{level}")),
            ),
            Item::Game(seat) => {
                let game = MATCH_GAMES[self.games[seat]];
                let label = if self.players()[0] == Player::Person {
                    ["your-game", "their-game"]
                } else {
                    ["left-game", "right-game"]
                };
                (
                    text.get(label[seat]),
                    text.get(&format!("about-{game}")),
                    text.game(game),
                )
            }
            Item::Show(index) => {
                let (game, mode) = SHOWS[index];
                (
                    text.title(game, mode),
                    text.get(&format!("show-{game}-{mode}")),
                    String::new(),
                )
            }
        };
        Row {
            label,
            detail,
            adjustable: !value.is_empty(),
            value,
            alarming: false,
        }
    }
}

impl Screen for Versus {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (page, items) = (Page::new(&cx.look), self.items());
        let adjustable = |index| !matches!(items[index], Item::Start | Item::Show(_));
        let (item, way) = match self
            .list
            .update(message, (page.body, items.len()), adjustable, cx)
        {
            Some(Picked::Select(index)) => (items[index], 1),
            Some(Picked::Adjust(index, way)) => (items[index], way),
            None => {
                return if page.goes_back(message) {
                    Go::Back
                } else {
                    Go::Stay
                };
            }
        };
        match item {
            Item::Start => {
                let orders = self.games.map(|index| order(MATCH_GAMES[index], "versus"));
                return Go::Push(Dealing::versus(orders, self.players(), cx));
            }
            Item::Show(index) => {
                return Go::Push(Dealing::solo(
                    order(SHOWS[index].0, SHOWS[index].1),
                    self.players()[0],
                    cx,
                ));
            }
            Item::Opponent => self.opponent = cycled(self.opponent, Level::ALL.len() + 1, way),
            Item::Strength => self.opponent = cycled(self.opponent, Level::ALL.len(), way),
            Item::Game(seat) => self.games[seat] = cycled(self.games[seat], MATCH_GAMES.len(), way),
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, items) = (Page::new(p), self.items());
        let title = p.text.get(if self.only_watches {
            "watch-bot"
        } else {
            "mode-versus"
        });
        page.view(&title, &cx.hint("hint-list"), p.theme.accent, p);
        self.list.view(
            (page.body, items.len()),
            |index| self.row(items[index], cx),
            p.theme.accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        self.row(self.items()[self.list.index], cx).spoken()
    }
}
