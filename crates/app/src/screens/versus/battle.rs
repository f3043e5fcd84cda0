//! The setting up of a battle against bots.

use tilefall_bots::Level;
use tilefall_client::{Contestant, Plan, Player};
use tilefall_referee::GameRequest;
use tilefall_rules::battle::Terms;
use tilefall_ui::{Element, Gap, choice, column, item, scroll};

use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::{Contest, HANDICAPS, Page, handicap_name, level_label};
use crate::screen::{Screen, ScreenBase};

const SIZES: [usize; 9] = [3, 4, 6, 8, 12, 16, 24, 32, 64];

/// Something that is chosen, by its place in the screen's address.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Dial {
    Contest,
    Size,
    Teams,
    Level,
    Handicap,
}

/// Blocks for 8, everyone at once, against `easy`, with no handicap.
const DEFAULTS: [usize; 5] = [0, 3, 0, 2, 3];

pub(crate) struct BattleSetup {
    /// The index of the option that each dial stands at.
    chosen: [usize; 5],
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Start,
    Set(Dial, usize),
}

fn levels() -> impl Iterator<Item = Level> {
    (1..).map_while(|number: usize| Level::try_from(number).ok())
}

impl BattleSetup {
    /// Takes the choices of an address, as far as they make sense.
    pub(crate) fn new(choices: &[usize]) -> Self {
        let counts = [
            Contest::all().len(),
            SIZES.len(),
            2,
            levels().count(),
            HANDICAPS.len(),
        ];
        let mut chosen = DEFAULTS;
        for ((chosen, &wanted), count) in chosen.iter_mut().zip(choices).zip(counts) {
            if wanted < count {
                *chosen = wanted;
            }
        }
        Self { chosen }
    }

    fn at(&self, dial: Dial) -> usize {
        self.chosen[dial as usize]
    }

    fn contest(&self) -> Contest {
        Contest::all()[self.at(Dial::Contest)]
    }

    fn plan(&self) -> Plan {
        let contest = self.contest();
        let level = levels().nth(self.at(Dial::Level)).unwrap_or(Level::EASY);
        let has_teams = self.at(Dial::Teams) == 1 && !contest.is_race();
        let mut contestants = Vec::new();
        let mut terms = Vec::new();
        for seat in 0..SIZES[self.at(Dial::Size)] {
            contestants.push(Contestant {
                request: GameRequest::new(contest.rules()),
                player: Player::Bot(level.into()),
            });
            terms.push(Terms::new(has_teams.then_some(seat as u8 % 2), 100));
        }
        contestants[0].player = Player::Person;
        if !contest.is_race() {
            terms[0].attack_percent = HANDICAPS[self.at(Dial::Handicap)];
        }
        Plan::of(contestants).on_terms(terms)
    }
}

impl ScreenBase for BattleSetup {
    fn location(&self, _: Env<'_>) -> Location {
        if self.chosen == DEFAULTS {
            return Location::Battle(Vec::new());
        }
        Location::Battle(self.chosen.into())
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("battle")
    }
}

impl Screen for BattleSetup {
    type Message = Message;

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Start => out.play(self.plan()),
            Message::Set(dial, index) => self.chosen[dial as usize] = index,
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let dial = |label, dial, names: Vec<String>| {
            choice(text.get(label), names, self.at(dial), move |index| {
                Message::Set(dial, index)
            })
        };
        let is_race = self.contest().is_race();
        let about = text.get(if is_race {
            "about-battle-race"
        } else {
            "about-battle-fight"
        });
        let contests = Contest::all()
            .into_iter()
            .map(|contest| contest.title(text));
        let strengths = levels().map(|level| level_label(level, text));
        let mut rows = column()
            .gap(Gap::Small)
            .push(item(
                text.get("start-battle"),
                about,
                String::new(),
                Message::Start,
            ))
            .push(dial("room-game", Dial::Contest, contests.collect()))
            .push(dial(
                "players",
                Dial::Size,
                SIZES.map(|size| size.to_string()).into(),
            ))
            .push(dial("strength", Dial::Level, strengths.collect()));
        if !is_race {
            let formats = vec![text.get("format-everyone"), text.get("format-teams")];
            let handicaps = HANDICAPS.map(|percent| handicap_name(percent, text));
            rows = rows.push(dial("format", Dial::Teams, formats)).push(dial(
                "handicap",
                Dial::Handicap,
                handicaps.into(),
            ));
        }
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}
