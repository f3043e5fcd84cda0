//! The `tilefall` command: its arguments, and one module a subcommand.

mod arena;
mod bench;
mod export;
mod host;
mod join;
mod play;
mod records;
mod review;
#[cfg(feature = "server")]
mod serve;
mod show;
mod verify;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

const AFTER_HELP: &str = "\
Without a command, opens the menu.

Settings and replays are kept in your usual config and data folders, or in TILEFALL_HOME if set.
Exit status: 0 done, 1 bad input or a failed check, 2 wrong usage.";

/// Blocks, Chains and Lines: three puzzle games in which every game is a replay
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Verify(verify::Arguments),
    Export(export::Arguments),
    Watch(watch::Arguments),
    Records(records::Arguments),
    Show(show::Arguments),
    Arena(arena::Arguments),
    /// Be a Blocks bot for another program, by the Tetris Bot Protocol on standard input and output
    Tbp,
    Bench(bench::Arguments),
    Review(review::Arguments),
    Join(join::Arguments),
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    #[cfg(feature = "server")]
    Admin(serve::Admin),
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages in a folder
    #[command(hide = true)]
    Manual {
        folder: std::path::PathBuf,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        None => play::run(play::Arguments::default()),
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Watch(arguments)) => watch::run(&arguments),
        Some(Command::Records(arguments)) => records::run(&arguments),
        Some(Command::Show(arguments)) => show::run(&arguments),
        Some(Command::Arena(arguments)) => arena::run(&arguments),
        Some(Command::Tbp) => done(tilefall_native::tbp::serve(
            std::io::stdin(),
            std::io::stdout(),
        )),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Join(arguments)) => join::run(arguments),
        #[cfg(feature = "server")]
        Some(Command::Serve(arguments)) => serve::run(arguments),
        #[cfg(feature = "server")]
        Some(Command::Admin(admin)) => serve::administer(&admin),
        Some(Command::Completions { shell }) => {
            let mut text = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tilefall", &mut text);
            done(io::stdout().write_all(&text))
        }
        Some(Command::Manual { folder }) => {
            done(clap_mangen::generate_to(Arguments::command(), folder))
        }
    };
    result.unwrap_or_else(|error| {
        // Whoever closed the pipe has all that they wanted.
        if error
            .downcast_ref()
            .is_some_and(|io: &io::Error| io.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        complain(&format!("{error:#}"));
        ExitCode::FAILURE
    })
}

fn done(result: io::Result<()>) -> anyhow::Result<ExitCode> {
    Ok(result.map(|()| ExitCode::SUCCESS)?)
}

/// One line on standard error, which may be closed.
fn complain(message: &dyn std::fmt::Display) {
    let _ = writeln!(io::stderr(), "tilefall: {message}");
}

/// On standard error, if that is a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Ends as the parser does, for wrong usage that it cannot see.
fn wrong_usage(subcommand: &str, message: impl std::fmt::Display) -> ! {
    let mut command = Arguments::command();
    command.build();
    let mut subcommand = command
        .find_subcommand(subcommand)
        .unwrap_or(&command)
        .clone();
    subcommand
        .error(clap::error::ErrorKind::InvalidValue, message)
        .exit()
}
