//! The puzzles that we ship, each a line of a file.

use tilefall_bots::Move;
use tilefall_rules::{GameKind, ReadError, Rules, Setup, Start};

use crate::Drill;
use crate::drill::Check;
use crate::notation::{read_move, write_move};

/// A kind of puzzle.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Theme {
    /// Its game.
    pub game: GameKind,
    /// Its name in commands and addresses.
    pub name: &'static str,
    /// The keys of its `[goal]`, but for the numbers.
    goal: &'static str,
}

const fn theme(game: GameKind, name: &'static str, goal: &'static str) -> Theme {
    Theme { game, name, goal }
}

static THEMES: [Theme; 13] = [
    theme(
        GameKind::Blocks,
        "perfect-clear",
        "measure = 'perfect-clear'",
    ),
    theme(GameKind::Blocks, "t-spin", "measure = 't-spin'"),
    theme(GameKind::Blocks, "downstack", "measure = 'garbage'"),
    theme(GameKind::Blocks, "combo", "measure = 'combo'"),
    theme(GameKind::Blocks, "survive", "measure = 'survive'"),
    theme(
        GameKind::Chains,
        "n-chain",
        "measure = 'chain', or_more = true",
    ),
    theme(GameKind::Chains, "all-clear", "measure = 'clear'"),
    theme(
        GameKind::Chains,
        "colours-at-once",
        "measure = 'colours-at-once', or_more = true",
    ),
    theme(
        GameKind::Chains,
        "extend",
        "measure = 'chain', or_more = true",
    ),
    theme(GameKind::Chains, "counter", "measure = 'counter'"),
    theme(GameKind::Lines, "line", "measure = 'balls'"),
    theme(GameKind::Lines, "long-line", "measure = 'balls-at-once'"),
    theme(GameKind::Lines, "two-lines", "measure = 'balls'"),
];

impl Theme {
    /// A game's themes.
    pub fn all_of(game: GameKind) -> impl Iterator<Item = &'static Self> {
        THEMES.iter().filter(move |theme| theme.game == game)
    }

    /// The theme of a name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        THEMES
            .iter()
            .find(|theme| theme.name.eq_ignore_ascii_case(name))
    }

    /// The rules of its puzzles that ask for a count within so many moves. Only Lines has to be
    /// told the moves, as elsewhere the queue limits them.
    pub fn rules(&self, count: u32, moves: usize) -> Result<Rules, ReadError> {
        let mut goal = format!("{}, count = {count}", self.goal);
        if !self.game.is_real_time() {
            goal += &format!(", moves = {moves}");
        }
        Rules::standard(self.game, "puzzle")?.with_toml(&format!("goal = {{ {goal} }}"))
    }
}

/// A position with a goal, which the solver has proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Its name, which stays the same for as long as its position does.
    pub id: String,
    /// Its kind.
    pub theme: &'static Theme,
    /// An estimate of the rating of a player who solves it every other time.
    pub rating: u16,
    /// The count of its goal.
    pub count: u32,
    /// Its rows, from the top.
    pub board: Vec<String>,
    /// Its pieces or pairs.
    pub queue: String,
    /// One solution. None has fewer moves.
    pub solution: Vec<Move>,
}

impl Puzzle {
    /// Reads its fields from between tabs.
    pub(crate) fn from_line(line: &str) -> Option<Self> {
        let mut fields = line.split('\t');
        Some(Self {
            id: fields.next()?.into(),
            theme: Theme::named(fields.next()?)?,
            rating: fields.next()?.parse().ok()?,
            count: fields.next()?.parse().ok()?,
            board: fields.next()?.split('/').map(String::from).collect(),
            queue: fields.next()?.into(),
            solution: fields
                .next()?
                .split(',')
                .map(read_move)
                .collect::<Option<_>>()?,
        })
    }

    /// Its line in the file.
    pub fn to_line(&self) -> String {
        let moves: Vec<String> = self.solution.iter().map(write_move).collect();
        let fields = [
            self.id.clone(),
            self.theme.name.into(),
            self.rating.to_string(),
            self.count.to_string(),
            self.board.join("/"),
            self.queue.clone(),
            moves.join(","),
        ];
        fields.join("\t")
    }

    /// The game that it is played in.
    pub fn setup(&self) -> Result<Setup, ReadError> {
        let mut start = Start::default();
        start.board = Some(self.board.clone());
        start.queue.clone_from(&self.queue);
        let rules = self.theme.rules(self.count, self.solution.len())?;
        Setup::new(rules, "").with_start(start)
    }

    /// The puzzle, ready to be played. Any solution is right.
    pub fn drill(&self) -> Result<Drill, ReadError> {
        Ok(Drill {
            setup: self.setup()?,
            check: Check::Goal { warns: false },
            pointers: Vec::new(),
            solution: Some(self.solution.clone()),
        })
    }
}
