//! Drives the game through an 80x24 true-colour pty that answers no query.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use anyhow::{Context, ensure};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

/// A frame is complete once no more output has come for this long.
pub(super) const QUIET: Duration = Duration::from_millis(15);
const START_TIMEOUT: Duration = Duration::from_secs(3);
const KEY_TIMEOUT: Duration = Duration::from_secs(2);
const SETTLE_TIME: Duration = Duration::from_millis(500);
const IDLE_TIME: Duration = Duration::from_secs(3);
/// The set-up codes are shorter than this, and any frame is longer.
const FRAME_BYTES: usize = 1500;

/// One read of the game's output.
struct Chunk {
    at: Instant,
    bytes: usize,
}

/// What a key made the game write.
pub(super) struct Response {
    pub(super) time_to_first_byte: Duration,
    pub(super) bytes: usize,
}

/// What the game did, on all its threads, while it had no input.
pub(super) struct IdleCost {
    bytes: usize,
    cpu: Duration,
}

impl fmt::Display for IdleCost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {:?})", self.bytes, self.cpu)
    }
}

pub(super) struct RunningGame {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Chunk>,
    started: Instant,
    /// Dropping this would hang up the terminal.
    _master: Box<dyn MasterPty + Send>,
}

fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Chunk> {
    let (sender, receiver) = channel();
    thread::spawn(move || {
        let mut buffer = [0; 65536];
        while let Ok(bytes @ 1..) = reader.read(&mut buffer) {
            let at = Instant::now();
            if sender.send(Chunk { at, bytes }).is_err() {
                break;
            }
        }
    });
    receiver
}

impl RunningGame {
    pub(super) fn start(binary: &Path, arguments: &[&str], home: &Path) -> anyhow::Result<Self> {
        let pty = portable_pty::native_pty_system().openpty(PtySize::default())?;
        // The pty would look for a relative path in the home folder.
        let mut command = CommandBuilder::new(std::path::absolute(binary)?);
        command.args(arguments);
        command.env_clear();
        command.env("TILEFALL_HOME", home);
        command.env("COLORTERM", "truecolor");
        command.env("LANG", "C.UTF-8");
        let output = read_in_background(pty.master.try_clone_reader()?);
        let started = Instant::now();
        let child = pty.slave.spawn_command(command)?;
        Ok(Self {
            child,
            keys: pty.master.take_writer()?,
            output,
            started,
            _master: pty.master,
        })
    }

    /// Returns the time from the start to the last byte of the first frame.
    pub(super) fn wait_for_first_frame(&self) -> anyhow::Result<Duration> {
        let mut bytes = 0;
        let mut last_output = self.started;
        loop {
            let timeout = if bytes < FRAME_BYTES {
                START_TIMEOUT
            } else {
                QUIET
            };
            let Ok(chunk) = self.output.recv_timeout(timeout) else {
                break;
            };
            bytes += chunk.bytes;
            last_output = chunk.at;
        }
        ensure!(bytes >= FRAME_BYTES, "no frame was drawn");
        Ok(last_output - self.started)
    }

    /// Presses a key, and reads until the game has been quiet for so long.
    pub(super) fn press(&mut self, key: &str, quiet: Duration) -> anyhow::Result<Response> {
        let pressed = Instant::now();
        self.keys.write_all(key.as_bytes())?;
        let first = self
            .output
            .recv_timeout(KEY_TIMEOUT)
            .context("a key drew nothing")?;
        let mut bytes = first.bytes;
        while let Ok(chunk) = self.output.recv_timeout(quiet) {
            bytes += chunk.bytes;
        }
        Ok(Response {
            time_to_first_byte: first.at - pressed,
            bytes,
        })
    }

    fn proc_folder(&self) -> anyhow::Result<PathBuf> {
        let id = self.child.process_id().context("the game has no process")?;
        Ok(format!("/proc/{id}").into())
    }

    fn cpu_time(&self) -> anyhow::Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(self.proc_folder()?.join("task"))? {
            // The first field is the thread's time on a CPU, in nanoseconds.
            let schedstat = fs::read_to_string(thread?.path().join("schedstat"))?;
            let (nanos, _) = schedstat.split_once(' ').context("a short schedstat")?;
            total += Duration::from_nanos(nanos.parse()?);
        }
        Ok(total)
    }

    pub(super) fn idle_cost(&self) -> anyhow::Result<IdleCost> {
        thread::sleep(SETTLE_TIME);
        let cpu_before = self.cpu_time()?;
        thread::sleep(IDLE_TIME);
        Ok(IdleCost {
            bytes: self.output.try_iter().map(|chunk| chunk.bytes).sum(),
            cpu: self.cpu_time()? - cpu_before,
        })
    }

    pub(super) fn peak_memory(&self) -> anyhow::Result<String> {
        let status = fs::read_to_string(self.proc_folder()?.join("status"))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        Ok(peak.context("no VmHWM")?.trim().into())
    }
}

impl Drop for RunningGame {
    fn drop(&mut self) {
        // These fail only if the game has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
