//! The coach's findings, in words.

use std::rc::Rc;

use serde::Serialize;
use tilefall_coach::review::{
    BookMove, Judgement, Purpose, RaceSummary, Reason, ReasonKind, Trend, Turn, Verdict,
};
use tilefall_locale::{FluentValue, Language, Text};
use tilefall_rules::{GameKind, Millis, Tile};
use tilefall_stage::view_of;

/// Puts verdicts and reasons into a language, for a screen or for a command.
pub struct Commentator(pub(crate) Rc<Text>);

impl Commentator {
    /// A commentator who speaks a language.
    pub fn new(language: Language) -> Self {
        Self(Rc::new(Text::new(language)))
    }

    /// A verdict's name.
    pub fn verdict(&self, verdict: Verdict) -> String {
        self.0.get(&format!("verdict-{}", verdict.name()))
    }

    /// A sentence that says what is wrong with a move.
    pub fn reason(&self, reason: Reason) -> String {
        match reason {
            Reason::Hesitates { took_ms, usual_ms } => {
                let took = self.seconds(Millis(took_ms));
                let usual = self.seconds(Millis(usual_ms));
                self.0.with(
                    "reason-hesitates",
                    [("took", took.into()), ("usual", usual.into())],
                )
            }
            _ => self.sentence("reason", reason),
        }
    }

    /// A sentence that says what a good move is for.
    pub fn purpose(&self, purpose: Purpose) -> String {
        self.sentence("purpose", purpose)
    }

    /// The message that is named for a variant's `code`, with its fields as the variables.
    fn sentence(&self, prefix: &str, variant: impl Serialize) -> String {
        let value = serde_json::to_value(variant).expect("a variant is plain values");
        let mut variables = Vec::new();
        for (name, field) in value.as_object().into_iter().flatten() {
            if name == "colour" {
                variables.push(("colour", self.colour(field.as_str().unwrap_or("")).into()));
            } else if let Some(number) = field.as_u64() {
                variables.push((name.as_str(), FluentValue::from(number)));
            }
        }
        let code = value["code"].as_str().unwrap_or("");
        self.0.with(&format!("{prefix}-{code}"), variables)
    }

    fn colour(&self, letter: &str) -> String {
        let puyos = letter.chars().filter_map(Tile::new);
        let names = puyos.map(|puyo| view_of(GameKind::Chains).tile_name(puyo, &self.0));
        names.collect::<String>().to_lowercase()
    }

    fn seconds(&self, time: Millis) -> String {
        self.0.decimal(time.0 as f64 / 1000.0, 1)
    }

    /// The name of the opener or form that a move follows or leaves.
    pub fn book(&self, book: &BookMove) -> String {
        self.0.get(&format!("book-{}", book.lesson))
    }

    /// All that there is to say of a move, besides its verdict and the book that it follows.
    pub fn remarks(&self, turn: &Turn, judgement: &Judgement) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(book) = turn.book.as_ref().filter(|book| !book.is_followed) {
            sentences.push(
                self.0
                    .with("leaves-book", [("name", self.book(book).into())]),
            );
        }
        sentences.extend(judgement.reason().map(|reason| self.reason(reason)));
        if judgement.is_only_move {
            sentences.push(self.0.get("only-move"));
        }
        sentences
    }

    /// A game's accuracy, from 0 to 100, with its name.
    pub fn accuracy(&self, accuracy: f64) -> String {
        self.0.count("accuracy", self.0.decimal(accuracy, 1))
    }

    /// A race's time, and where it went.
    pub fn race(&self, race: RaceSummary) -> String {
        let hesitation = self.seconds(race.hesitation);
        let mut parts = vec![
            self.0.time(race.time, 2),
            self.0.count("race-hesitation", hesitation),
        ];
        parts.extend(
            race.extra_keys
                .map(|keys| self.0.count("race-extra-keys", keys)),
        );
        parts.join(" · ")
    }

    /// What a list of weaknesses from so many games stands on, or why it is empty.
    pub fn basis(&self, games: usize, has_faults: bool) -> String {
        if games == 0 {
            self.0.get("insights-no-games")
        } else if has_faults {
            self.0.count("insights-basis", games)
        } else {
            self.0.get("insights-no-faults")
        }
    }

    /// A few words that name a kind of fault.
    pub fn weakness(&self, kind: ReasonKind) -> String {
        self.0.get(&format!("weakness-{}", kind.code()))
    }

    /// How often a fault was made, and whether that is changing.
    pub fn frequency(&self, count: u32, trend: Option<Trend>) -> String {
        let times = self.0.count("weakness-times", count);
        let Some(trend) = trend else {
            return times;
        };
        let before = self.0.decimal(trend.before, 1);
        let lately = self.0.decimal(trend.lately, 1);
        let rates = [("before", before.into()), ("lately", lately.into())];
        format!(
            "{times} {}",
            self.0
                .with(&format!("weakness-trend-{}", trend.name()), rates)
        )
    }
}
