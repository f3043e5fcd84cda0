//! Someone else's bot, in a process of its own. Each error here finishes the words "the bot ...".

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use serde_json::json;
use tilefall_bots::{Line, Question};
use tilefall_rules::Tile;

use super::wire::{self, Placement, State, ToBot, ToHost};

/// How long it may take to answer anything.
const PATIENCE: Duration = Duration::from_secs(5);
const FAREWELL: Duration = Duration::from_millis(200);

pub(crate) struct Outsider {
    child: Child,
    /// Through a thread, as a bot that does not read must not block us.
    input: Sender<ToBot>,
    output: Receiver<String>,
    /// Its last move, and the game as it will then think it is.
    played: Option<(Placement, State)>,
}

impl Outsider {
    pub(crate) fn start(words: &[String]) -> Result<Self, String> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command
            .spawn()
            .map_err(|error| format!("could not be started: {error}"))?;
        let (mut stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or("has no pipes")?;
        let (input, messages) = channel::<ToBot>();
        std::thread::spawn(move || {
            messages
                .iter()
                .try_for_each(|message| stdin.write_all(format!("{}\n", json!(message)).as_bytes()))
        });
        let outsider = Self {
            child,
            input,
            output: wire::lines(stdout),
            played: None,
        };
        outsider.expect("`info`", |message| {
            matches!(message, ToHost::Info {}).then_some(())
        })?;
        outsider.send(ToBot::Rules {
            randomizer: "seven_bag",
        });
        outsider.expect("`ready`", |message| {
            matches!(message, ToHost::Ready).then_some(())
        })?;
        Ok(outsider)
    }

    fn send(&self, message: ToBot) {
        // A bot that has gone is found out when its answer is due.
        let _ = self.input.send(message);
    }

    fn expect<T>(&self, what: &str, take: impl Fn(ToHost) -> Option<T>) -> Result<T, String> {
        let (end, silent) = (Instant::now() + PATIENCE, || {
            format!("sent no {what} within 5 s")
        });
        loop {
            let left = end
                .checked_duration_since(Instant::now())
                .ok_or_else(silent)?;
            let line = self
                .output
                .recv_timeout(left)
                .map_err(|error| match error {
                    RecvTimeoutError::Timeout => silent(),
                    RecvTimeoutError::Disconnected => format!("ended before it sent {what}"),
                })?;
            match serde_json::from_str(&line) {
                Ok(ToHost::Error { reason }) => {
                    return Err(format!("refused: {:.80}", reason.escape_default()));
                }
                Ok(message) => match take(message) {
                    Some(taken) => return Ok(taken),
                    None => continue,
                },
                Err(_) => {
                    return Err(format!(
                        "sent what is no message: {:.80}",
                        line.escape_default().to_string()
                    ));
                }
            }
        }
    }

    /// A bot is held still between its moves. It would otherwise think in its opponent's time,
    /// and on its opponent's core.
    fn hold_still(&self, _still: bool) {
        #[cfg(unix)]
        self.signal(if _still {
            rustix::process::Signal::STOP
        } else {
            rustix::process::Signal::CONT
        });
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            signal,
        );
    }

    /// Brings the bot up to date: by its own move if nothing else has happened, and else afresh.
    fn tell(&mut self, state: &State, dealt: usize) {
        match self.played.take() {
            Some((r#move, known))
                if (&known.board, known.hold) == (&state.board, state.hold)
                    && state.queue.starts_with(&known.queue) =>
            {
                self.send(ToBot::Play { r#move });
                state.queue[known.queue.len()..]
                    .iter()
                    .for_each(|&piece| self.send(ToBot::NewPiece { piece }));
            }
            before => {
                before.into_iter().for_each(|_| self.send(ToBot::Stop));
                let drawn = &state.queue[state.queue.len().saturating_sub(dealt % 7)..];
                let bag = "IOTSZJL"
                    .chars()
                    .filter_map(Tile::new)
                    .filter(|tile| !drawn.contains(tile));
                let randomizer = json!({"type": "seven_bag", "bag_state": bag.collect::<Vec<_>>()});
                self.send(ToBot::Start {
                    state: state.clone(),
                    randomizer,
                });
            }
        }
    }

    /// Its first legal move, after so long to think.
    pub(crate) fn suggest(&mut self, question: &Question, time: Duration) -> Result<Line, String> {
        let (rules, visible, mut state) = (
            &question.rules,
            &question.visible,
            State::of(&question.visible),
        );
        self.hold_still(false);
        self.tell(
            &state,
            visible.progress.moves as usize + state.queue.len() + usize::from(state.hold.is_some()),
        );
        std::thread::sleep(time);
        self.send(ToBot::Suggest);
        let moves = self.expect("a suggestion", |message| match message {
            ToHost::Suggestion { moves } => Some(moves),
            _ => None,
        })?;
        self.hold_still(true);
        let legal = moves
            .iter()
            .take(200)
            .find(|own| own.to_move().inputs(rules, visible).is_some());
        let &placement = legal.ok_or(if moves.is_empty() {
            "found no move"
        } else {
            "suggested no legal move"
        })?;
        state.play(placement);
        self.played = Some((placement, state));
        Ok(Line {
            moves: vec![placement.to_move()],
            value: 0,
        })
    }
}

impl Drop for Outsider {
    fn drop(&mut self) {
        self.hold_still(false);
        self.send(ToBot::Quit);
        let end = Instant::now() + FAREWELL;
        while end
            .checked_duration_since(Instant::now())
            .is_some_and(|left| self.output.recv_timeout(left).is_ok())
        {}
        #[cfg(unix)]
        self.signal(rustix::process::Signal::KILL);
        let _ = (self.child.kill(), self.child.wait());
    }
}
