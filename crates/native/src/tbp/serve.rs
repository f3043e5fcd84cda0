//! The bot's end of the protocol: our Blocks bot, thinking for as long as its host lets it.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, TryRecvError};

use serde_json::json;
use tilefall_bots::{Level, Question, Search};
use tilefall_rules::{GameKind, Rules, Setup, Start, Tally};

use super::lines::read_lines;
use super::message::{ToBot, ToHost};
use super::placement::Placement;
use super::state::State;

/// A host that asks at once still gets this many nodes: about a millisecond.
const MIN_NODES: u64 = 30_000;
/// The bot looks at no more of the queue than this, after the piece in play.
const MAX_PREVIEWS: usize = 7;
const MAX_SUGGESTIONS: usize = 8;

/// A search that runs in small steps between the host's messages.
struct Pondering {
    question: Question,
    search: Box<dyn Search>,
    nodes: u64,
    is_done: bool,
}

impl Pondering {
    /// There is nothing to search if the queue is empty, or the state is not a legal position.
    fn new(rules: &Rules, state: &State) -> Option<Self> {
        let previews = state.queue.len().checked_sub(1)?;
        let queue = state.queue.iter().take(1 + MAX_PREVIEWS);
        let mut start = Start::default();
        start.board = Some(state.grid().to_text());
        start.queue = queue.map(|tile| tile.letter()).collect();
        start.hold = state.hold.map(|tile| tile.to_string());
        let setup = Setup::new(rules.clone(), "").with_start(start).ok()?;

        let mut visible = setup.start().visible();
        // The rules fill a short queue from their own RNG, and those pieces will never come.
        visible.next.truncate(previews);
        if let Tally::Blocks(tally) = &mut visible.tally {
            tally.clears_in_a_row = state.combo;
            tally.hard_clears_in_a_row = state.back_to_back.into();
        }
        let question = Question::new(rules, &visible, Level::MAX);
        Some(Self {
            search: question.search().ok()?,
            question,
            nodes: 0,
            is_done: false,
        })
    }

    /// The protocol gives no time limit, so each step plans for twice the work done so far.
    fn step(&mut self) {
        match self.search.step(MIN_NODES + 2 * self.nodes) {
            Some(nodes) => self.nodes += nodes,
            None => self.is_done = true,
        }
    }

    fn suggest(&mut self) -> Vec<Placement> {
        while !self.is_done && self.nodes < MIN_NODES {
            self.step();
        }
        let Question { rules, visible, .. } = &self.question;
        let lines = self.search.lines();
        let first_moves = lines
            .iter()
            .take(MAX_SUGGESTIONS)
            .map(|line| &line.moves[0]);
        first_moves
            .filter(|choice| choice.inputs(rules, visible).is_some())
            .filter_map(Placement::of)
            .collect()
    }
}

/// The bot's knowledge of the host's game.
struct ServedBot {
    rules: Rules,
    /// There is a state from `start` until `stop`.
    state: Option<State>,
    pondering: Option<Pondering>,
}

impl ServedBot {
    /// Searches until the host's next line comes. There is none at the end of input.
    fn ponder_until_line(&mut self, lines: &Receiver<String>) -> Option<String> {
        while let Some(pondering) = &mut self.pondering
            && !pondering.is_done
        {
            match lines.try_recv() {
                Ok(line) => return Some(line),
                Err(TryRecvError::Empty) => pondering.step(),
                Err(TryRecvError::Disconnected) => return None,
            }
        }
        lines.recv().ok()
    }

    /// Returns the answer, if the message has one.
    fn handle(&mut self, message: ToBot) -> Option<ToHost> {
        match message {
            ToBot::Rules { .. } => return Some(ToHost::Ready),
            ToBot::Suggest => {
                let moves = match &mut self.pondering {
                    Some(pondering) => pondering.suggest(),
                    None => Vec::new(),
                };
                return Some(ToHost::Suggestion { moves });
            }
            ToBot::Quit | ToBot::Unknown => return None,
            ToBot::Start { state, .. } => self.state = Some(state),
            ToBot::Stop => self.state = None,
            ToBot::Play { r#move } => self.state.as_mut()?.play(r#move),
            ToBot::NewPiece { piece } => self.state.as_mut()?.queue.push(piece),
        }
        // The game has changed, so the search starts again.
        self.pondering = match &self.state {
            Some(state) => Pondering::new(&self.rules, state),
            None => None,
        };
        None
    }
}

/// Speaks the protocol until `quit` or the end of input.
pub fn serve(input: impl Read + Send + 'static, mut out: impl Write) -> io::Result<()> {
    let rules = Rules::standard(GameKind::Blocks, "versus")
        .and_then(|rules| rules.with_toml(&format!("previews = {MAX_PREVIEWS}")))
        .map_err(io::Error::other)?;
    let mut bot = ServedBot {
        rules,
        state: None,
        pondering: None,
    };
    let lines = read_lines(input);
    let info = json!({
        "type": "info",
        "name": "tilefall",
        "version": env!("CARGO_PKG_VERSION"),
        "author": "the tilefall project",
        "features": [],
    });
    writeln!(out, "{info}")?;

    while let Some(line) = bot.ponder_until_line(&lines) {
        match serde_json::from_str(&line) {
            Ok(ToBot::Quit) => break,
            Ok(message) => {
                if let Some(answer) = bot.handle(message) {
                    writeln!(out, "{}", serde_json::to_string(&answer)?)?;
                }
            }
            Err(error) => report_ignored(&error),
        }
    }
    Ok(())
}

fn report_ignored(error: &serde_json::Error) {
    let cause = error.to_string().replace(char::is_control, "?");
    // A host may have closed our standard error, which is no reason to stop playing.
    let _ = writeln!(
        io::stderr(),
        "tilefall: a message was ignored: {cause:.200}"
    );
}
