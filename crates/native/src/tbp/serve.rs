//! Our Blocks bot for other hosts. It thinks for as long as the host lets it.

use std::io::{self, Read, Write};
use std::sync::mpsc::TryRecvError;

use serde_json::json;
use tilefall_bots::{Level, Question, Search};
use tilefall_rules::{GameKind, Rules, Setup, Start, Tally};

use super::wire::{self, Placement, State, ToBot, ToHost};

/// A host that asks at once still gets this many nodes: about a millisecond.
const LEAST_NODES: u64 = 30_000;

struct Pondering {
    question: Question,
    search: Box<dyn Search>,
    nodes: u64,
    is_done: bool,
}

impl Pondering {
    fn new(rules: &Rules, state: &State) -> Option<Self> {
        let mut start = Start::default();
        start.board = Some(state.grid().to_text());
        start.queue = state
            .queue
            .iter()
            .take(8)
            .map(|tile| tile.letter())
            .collect();
        start.hold = state.hold.map(|tile| tile.to_string());
        let mut visible = Setup::new(rules.clone(), "")
            .with_start(start)
            .ok()?
            .start()
            .visible();
        visible.next.truncate(state.queue.len().checked_sub(1)?);
        if let Tally::Blocks(tally) = &mut visible.tally {
            (tally.clears_in_a_row, tally.hard_clears_in_a_row) =
                (state.combo, state.back_to_back.into());
        }
        let question = Question::new(rules, &visible, Level::Max);
        Some(Self {
            search: question.search().ok()?,
            question,
            nodes: 0,
            is_done: false,
        })
    }

    /// Nobody says how long there is, so each pass of the search takes twice all before it.
    fn step(&mut self) {
        let nodes = self.search.step(LEAST_NODES + 2 * self.nodes);
        (self.nodes, self.is_done) = (self.nodes + nodes.unwrap_or(0), nodes.is_none());
    }

    fn suggest(&mut self) -> Vec<Placement> {
        while !self.is_done && self.nodes < LEAST_NODES {
            self.step();
        }
        let (lines, Question { rules, visible, .. }) = (self.search.lines(), &self.question);
        let moves = lines.iter().map(|line| &line.moves[0]);
        moves
            .take(8)
            .filter(|m| m.inputs(rules, visible).is_some())
            .filter_map(Placement::of)
            .collect()
    }
}

/// Speaks the protocol until `quit` or the end of input.
pub fn serve(input: impl Read + Send + 'static, mut out: impl Write) -> io::Result<()> {
    let rules =
        Rules::standard(GameKind::Blocks, "versus").and_then(|r| r.with_toml("previews = 7"));
    let (rules, lines) = (rules.map_err(io::Error::other)?, wire::lines(input));
    let info = json!({
        "type": "info", "name": "tilefall", "version": env!("CARGO_PKG_VERSION"),
        "author": "the tilefall project", "features": [],
    });
    writeln!(out, "{info}")?;
    let (mut state, mut pondering) = (None::<State>, None::<Pondering>);
    loop {
        let line = match (
            lines.try_recv(),
            pondering.as_mut().filter(|own| !own.is_done),
        ) {
            (Err(TryRecvError::Empty), Some(pondering)) => {
                pondering.step();
                continue;
            }
            (line, _) => line.ok().or_else(|| lines.recv().ok()),
        };
        let Some(line) = line else { return Ok(()) };
        let answer = match serde_json::from_str(&line) {
            Ok(ToBot::Rules { .. }) => ToHost::Ready,
            Ok(ToBot::Suggest) => ToHost::Suggestion {
                moves: pondering
                    .as_mut()
                    .map(Pondering::suggest)
                    .unwrap_or_default(),
            },
            Ok(ToBot::Quit) => return Ok(()),
            Ok(ToBot::Unknown) => continue,
            Ok(change) => {
                match (change, &mut state) {
                    (ToBot::Start { state: new, .. }, _) => state = Some(new),
                    (ToBot::Play { r#move }, Some(state)) => state.play(r#move),
                    (ToBot::NewPiece { piece }, Some(state)) => state.queue.push(piece),
                    _ => state = None,
                }
                pondering = state
                    .as_ref()
                    .and_then(|state| Pondering::new(&rules, state));
                continue;
            }
            Err(error) => {
                let error = error.to_string().replace(char::is_control, "?");
                let _ = writeln!(
                    io::stderr(),
                    "tilefall: a message was ignored: {error:.200}"
                );
                continue;
            }
        };
        writeln!(out, "{}", serde_json::to_string(&answer)?)?;
    }
}
