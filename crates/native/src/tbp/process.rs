//! The host's end of the protocol: someone else's bot, in a process of its own.

use std::io::{self, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::json;
use tilefall_bots::{Line, Question};
use tilefall_rules::{Rules, Tile, blocks};

use super::last_words::LastWords;
use super::lines::read_lines;
use super::message::{ToBot, ToHost};
use super::placement::Placement;
use super::state::State;
use super::thinking::let_think;

/// How long a bot may take to answer anything.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a bot has to end by itself after `quit`, before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_millis(200);
/// A bot that has no move yet is asked again this often, until [`ANSWER_TIMEOUT`].
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(20);
/// Only so many of a bot's suggestions are checked, as each check is a search for a path.
const MAX_SUGGESTIONS: usize = 200;
/// The pieces of one 7-bag.
const BAG: &str = "IOTSZJL";

/// What an outside bot did wrong. Each message finishes the words "the bot ...".
#[derive(Debug, thiserror::Error)]
pub enum TbpError {
    /// Its program did not start.
    #[error("could not be started: {0}")]
    Spawn(io::Error),
    /// Its program started without standard input or output.
    #[error("has no pipes")]
    NoPipes,
    /// It did not send this message in time.
    #[error("sent no {0} within {seconds} s", seconds = ANSWER_TIMEOUT.as_secs())]
    TimedOut(&'static str),
    /// It closed its output while this message was due.
    #[error("ended before it sent {0}")]
    Ended(&'static str),
    /// It sent `error`, with this reason.
    #[error("refused: {:.80}", .0.escape_default())]
    Refused(String),
    /// It sent this line, which is not a message of the protocol.
    #[error("sent what is no message: {:.80}", .0.escape_default().to_string())]
    Malformed(String),
    /// Its suggestions stayed empty.
    #[error("found no move")]
    NoMove,
    /// None of its suggestions can be played.
    #[error("suggested no legal move")]
    IllegalMove,
    /// It did one of those, and this was the end of its standard error.
    #[error("{0}. Its last words: {1}")]
    WithLastWords(Box<Self>, String),
}

/// The move that was taken from a bot's last suggestion, of which it has not yet been told.
struct LastMove {
    placement: Placement,
    /// The game as the bot will see it once it is told.
    expected: State,
}

impl LastMove {
    /// The pieces that have been dealt since the move, if nothing else has changed.
    fn new_pieces<'a>(&self, state: &'a State) -> Option<&'a [Tile]> {
        if self.expected.board != state.board || self.expected.hold != state.hold {
            return None;
        }
        state.queue.strip_prefix(self.expected.queue.as_slice())
    }
}

pub(crate) struct TbpProcess {
    child: Child,
    /// Messages go through a thread, so that a bot that does not read cannot block the host.
    input: Sender<ToBot>,
    output: Receiver<String>,
    last_words: LastWords,
    /// Whether pieces come from a 7-bag, which lets a bot guess at those it cannot see.
    has_seven_bag: bool,
    last_move: Option<LastMove>,
    has_ended: bool,
}

impl TbpProcess {
    /// Starts a program, which is the first of the words, and waits until it is ready.
    pub(crate) fn start(words: &[String], rules: &Rules) -> Result<Self, TbpError> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, the bot can be signalled together with its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(TbpError::Spawn)?;
        let stdin = child.stdin.take().ok_or(TbpError::NoPipes)?;
        let stdout = child.stdout.take().ok_or(TbpError::NoPipes)?;
        let stderr = child.stderr.take().ok_or(TbpError::NoPipes)?;
        let (input, messages) = channel();
        thread::spawn(move || write_messages(messages, stdin));
        let process = Self {
            child,
            input,
            output: read_lines(stdout),
            last_words: LastWords::listen(stderr),
            has_seven_bag: rules.blocks().is_some_and(blocks::Rules::has_seven_bag),
            last_move: None,
            has_ended: false,
        };
        match process.greet() {
            Ok(()) => Ok(process),
            Err(error) => Err(process.fail(error)),
        }
    }

    fn greet(&self) -> Result<(), TbpError> {
        self.wait_for("`info`", |message| {
            matches!(message, ToHost::Info {}).then_some(())
        })?;
        self.send(ToBot::Rules {
            randomizer: if self.has_seven_bag {
                "seven_bag"
            } else {
                "unknown"
            },
        });
        self.wait_for("`ready`", |message| {
            matches!(message, ToHost::Ready).then_some(())
        })
    }

    /// Ends a bot that has done wrong, and adds what it had to say.
    pub(crate) fn fail(mut self, error: TbpError) -> TbpError {
        self.end();
        match self.last_words.take() {
            Some(words) => TbpError::WithLastWords(error.into(), words),
            None => error,
        }
    }

    /// The bot's first legal move, after it has had `time` to think.
    pub(crate) fn suggest(
        &mut self,
        question: &Question,
        time: Duration,
    ) -> Result<Line, TbpError> {
        let Question { rules, visible, .. } = question;
        let mut state = State::of(visible);
        let pieces_dealt =
            visible.progress.moves as usize + state.queue.len() + usize::from(state.hold.is_some());

        self.resume();
        self.send_state(&state, pieces_dealt);
        let_think(&self.child, time);
        let suggestions = self.ask_until_it_has_moves()?;
        self.pause();

        let placement = suggestions
            .into_iter()
            .take(MAX_SUGGESTIONS)
            .find(|placement| placement.to_move().inputs(rules, visible).is_some())
            .ok_or(TbpError::IllegalMove)?;
        state.play(placement);
        self.last_move = Some(LastMove {
            placement,
            expected: state,
        });
        Ok(Line {
            moves: vec![placement.to_move()],
            value: 0,
        })
    }

    /// A bot may answer before its search has found anything.
    fn ask_until_it_has_moves(&self) -> Result<Vec<Placement>, TbpError> {
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        while Instant::now() < deadline {
            self.send(ToBot::Suggest);
            let moves = self.wait_for("a suggestion", |message| match message {
                ToHost::Suggestion { moves } => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
            thread::sleep(ASK_AGAIN_AFTER);
        }
        Err(TbpError::NoMove)
    }

    /// Brings the bot up to date: by its own move if nothing else has happened, which lets it keep
    /// its search tree, or else by starting it again.
    fn send_state(&mut self, state: &State, pieces_dealt: usize) {
        if let Some(last_move) = self.last_move.take() {
            if let Some(new_pieces) = last_move.new_pieces(state) {
                self.send(ToBot::Play {
                    r#move: last_move.placement,
                });
                for &piece in new_pieces {
                    self.send(ToBot::NewPiece { piece });
                }
                return;
            }
            self.send(ToBot::Stop);
        }
        let randomizer = if self.has_seven_bag {
            json!({"type": "seven_bag", "bag_state": left_in_bag(&state.queue, pieces_dealt)})
        } else {
            json!({"type": "unknown"})
        };
        let state = state.clone();
        self.send(ToBot::Start { state, randomizer });
    }

    fn send(&self, message: ToBot) {
        // A bot that has gone is found out when its answer is due.
        let _ = self.input.send(message);
    }

    /// Skips messages until `accept` takes one. `expected` names that message in an error.
    fn wait_for<T>(
        &self,
        expected: &'static str,
        accept: impl Fn(ToHost) -> Option<T>,
    ) -> Result<T, TbpError> {
        let deadline = Instant::now() + ANSWER_TIMEOUT;
        loop {
            let line = self.next_line(deadline).map_err(|error| match error {
                RecvTimeoutError::Timeout => TbpError::TimedOut(expected),
                RecvTimeoutError::Disconnected => TbpError::Ended(expected),
            })?;
            let Ok(message) = serde_json::from_str(&line) else {
                return Err(TbpError::Malformed(line));
            };
            if let ToHost::Error { reason } = message {
                return Err(TbpError::Refused(reason));
            }
            if let Some(accepted) = accept(message) {
                return Ok(accepted);
            }
        }
    }

    /// Past the deadline this fails even if a line is waiting, so a flood cannot hold the host.
    fn next_line(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        match deadline.checked_duration_since(Instant::now()) {
            Some(time_left) => self.output.recv_timeout(time_left),
            None => Err(RecvTimeoutError::Timeout),
        }
    }

    /// A bot is stopped between its moves. It would otherwise think in its opponent's time, and on
    /// its opponent's core. Only Unix can do this.
    fn pause(&self) {
        #[cfg(unix)]
        self.signal(Signal::STOP);
    }

    fn resume(&self) {
        #[cfg(unix)]
        self.signal(Signal::CONT);
    }

    #[cfg(unix)]
    fn signal(&self, signal: Signal) {
        // This fails only if the bot has ended, which is found out when its answer is due.
        let _ = kill_process_group(Pid::from_child(&self.child), signal);
    }

    fn end(&mut self) {
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        self.resume();
        self.send(ToBot::Quit);
        // The bot's output closes when it ends.
        let deadline = Instant::now() + QUIT_TIMEOUT;
        while self.next_line(deadline).is_ok() {}
        #[cfg(unix)]
        self.signal(Signal::KILL);
        // These fail only if the bot has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for TbpProcess {
    fn drop(&mut self) {
        self.end();
    }
}

fn write_messages(messages: Receiver<ToBot>, mut stdin: ChildStdin) -> io::Result<()> {
    for message in messages {
        let line = format!("{}\n", json!(message));
        stdin.write_all(line.as_bytes())?;
    }
    Ok(())
}

/// The pieces that the current 7-bag has yet to deal, after the last of the queue.
fn left_in_bag(queue: &[Tile], pieces_dealt: usize) -> Vec<Tile> {
    let dealt_from_bag = pieces_dealt % BAG.len();
    let dealt = &queue[queue.len().saturating_sub(dealt_from_bag)..];
    let whole_bag = BAG.chars().filter_map(Tile::new);
    whole_bag.filter(|piece| !dealt.contains(piece)).collect()
}
