//! Drives the game through an 80x24 true-colour pty that answers no query.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::Context;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::{median, millis};

const QUIET: Duration = Duration::from_millis(15);
/// The set-up codes are shorter than this, and any frame is longer.
const FRAME_BYTES: usize = 1500;

struct Game {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    /// When each piece of output came, and its length.
    output: Receiver<(Instant, usize)>,
    started: Instant,
    _keep: (Box<dyn MasterPty + Send>, tempfile::TempDir),
}

impl Game {
    fn start(binary: &Path, arguments: &[&str], own_home: Option<&Path>) -> anyhow::Result<Self> {
        let pty = portable_pty::native_pty_system().openpty(PtySize::default())?;
        let (mut command, home) = (CommandBuilder::new(binary), tempfile::tempdir()?);
        command.args(arguments);
        command.env_clear();
        command.env("TILEFALL_HOME", own_home.unwrap_or(home.path()));
        command.env("COLORTERM", "truecolor");
        command.env("LANG", "C.UTF-8");
        let ((sender, output), mut reader) = (channel(), pty.master.try_clone_reader()?);
        std::thread::spawn(move || {
            let mut buffer = [0; 65536];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((Instant::now(), length));
            }
        });
        let started = Instant::now();
        let child = pty.slave.spawn_command(command)?;
        Ok(Self {
            child,
            keys: pty.master.take_writer()?,
            output,
            started,
            _keep: (pty.master, home),
        })
    }

    fn first_frame(&self) -> anyhow::Result<Duration> {
        let (mut bytes, mut last) = (0, self.started);
        while let Ok((at, length)) = self.output.recv_timeout(if bytes < FRAME_BYTES {
            200 * QUIET
        } else {
            QUIET
        }) {
            (bytes, last) = (bytes + length, at);
        }
        (bytes >= FRAME_BYTES)
            .then(|| last - self.started)
            .context("no frame was drawn")
    }

    /// The time to the first byte, and the bytes until all is quiet.
    fn press(&mut self, key: &str, quiet: Duration) -> anyhow::Result<(Duration, usize)> {
        let pressed = Instant::now();
        self.keys.write_all(key.as_bytes())?;
        let (at, first) = self
            .output
            .recv_timeout(Duration::from_secs(2))
            .context("a key drew nothing")?;
        let rest =
            std::iter::from_fn(|| self.output.recv_timeout(quiet).ok()).map(|(_, length)| length);
        Ok((at - pressed, first + rest.sum::<usize>()))
    }

    fn proc_file(&self, name: &str) -> std::path::PathBuf {
        format!("/proc/{}/{name}", self.child.process_id().unwrap_or(0)).into()
    }

    /// The bytes written and the CPU time used, by all threads, in three seconds without input.
    fn idle(&self) -> anyhow::Result<(usize, Duration)> {
        let cpu = || -> anyhow::Result<u64> {
            let of_thread = |task: std::io::Result<std::fs::DirEntry>| -> anyhow::Result<u64> {
                let stat = std::fs::read_to_string(task?.path().join("schedstat"))?;
                Ok(stat.split(' ').next().unwrap_or_default().parse()?)
            };
            std::fs::read_dir(self.proc_file("task"))?
                .map(of_thread)
                .sum()
        };
        std::thread::sleep(Duration::from_millis(500));
        let before = cpu()?;
        std::thread::sleep(Duration::from_secs(3));
        Ok((
            self.output.try_iter().map(|(_, length)| length).sum(),
            Duration::from_nanos(cpu()? - before),
        ))
    }

    fn peak_memory(&self) -> anyhow::Result<String> {
        let status = std::fs::read_to_string(self.proc_file("status"))?;
        Ok(status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .context("no VmHWM")?
            .trim()
            .into())
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

pub(super) fn first_frame(binary: &Path, home: &Path) -> anyhow::Result<Duration> {
    Game::start(binary, &[], Some(home))?.first_frame()
}

pub(super) fn run(binary: &Path) -> anyhow::Result<()> {
    for arguments in [&[][..], &["play", "blocks"]] {
        let times = (0..21)
            .map(|_| Game::start(binary, arguments, None)?.first_frame())
            .collect::<Result<_, _>>()?;
        println!(
            "first frame of `tilefall {}`: {:.2} ms",
            arguments.join(" "),
            millis(median(times))
        );
    }
    let menu = Game::start(binary, &[], None)?;
    menu.first_frame()?;
    println!("still menu, 3 s (bytes, CPU): {:?}", menu.idle()?);

    let mut game = Game::start(
        binary,
        &["play", "blocks", "practice", "--seed", "bench"],
        None,
    )?;
    game.first_frame()?;
    let (mut times, mut sizes) = (Vec::new(), Vec::new());
    for _piece in 0..7 {
        for step in 0..40 {
            let (time, bytes) =
                game.press(if step % 4 < 2 { "\x1b[D" } else { "\x1b[C" }, QUIET)?;
            times.push(time);
            sizes.push(bytes);
        }
        game.press(" ", 20 * QUIET)?;
    }
    println!("key to output, median: {:.3} ms", millis(median(times)));
    let most = sizes.iter().copied().max().unwrap_or(0);
    println!(
        "bytes for a sideways move: median {}, most {most}",
        median(sizes)
    );
    game.press("p", QUIET)?;
    println!("pause, 3 s (bytes, CPU): {:?}", game.idle()?);
    println!("peak memory: {}", game.peak_memory()?);
    Ok(())
}
