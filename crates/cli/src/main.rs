//! The `tilefall` command: its arguments, and one module a subcommand.

mod arena;
mod backup;
mod bench;
mod export;
mod game_choice;
mod host;
mod import;
mod insights;
mod join;
mod learn;
mod output;
mod play;
mod position;
mod puzzles;
mod records;
mod review;
#[cfg(feature = "server")]
mod serve;
mod show;
mod solve;
mod verify;
mod watch;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use tilefall_native::printable;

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
    Import(import::Arguments),
    Watch(watch::Arguments),
    Records(records::Arguments),
    Show(show::Arguments),
    Arena(arena::Arguments),
    /// Be a Blocks bot for another program, by the Tetris Bot Protocol on standard input and output
    Tbp,
    Bench(bench::Arguments),
    Review(review::Arguments),
    Insights(insights::Arguments),
    Learn(learn::Arguments),
    Puzzles(puzzles::Arguments),
    Solve(solve::Arguments),
    Join(join::Arguments),
    Backup(backup::BackUpArguments),
    Restore(backup::RestoreArguments),
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    #[cfg(feature = "server")]
    Admin(serve::AdminArguments),
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages in a folder
    #[command(hide = true)]
    Manual {
        folder: PathBuf,
    },
}

fn main() -> ExitCode {
    let command = parse_arguments().command;
    let command = command.unwrap_or_else(|| Command::Play(play::Arguments::default()));
    match run(command) {
        Ok(status) => status,
        // A reader that closes the pipe, as `head` does, has all that it wanted.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::print_error(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// clap quotes a wrong argument as it is. So the error comes from a second parse, of arguments that
/// a terminal would not obey.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let words = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
        Arguments::try_parse_from(words)
            .err()
            .unwrap_or(error)
            .exit()
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Play(arguments) => play::run(arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Watch(arguments) => watch::run(&arguments),
        Command::Records(arguments) => records::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Arena(arguments) => arena::run(&arguments),
        Command::Tbp => {
            tilefall_native::tbp::serve(io::stdin(), io::stdout())?;
            Ok(ExitCode::SUCCESS)
        }
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Insights(arguments) => insights::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Join(arguments) => join::run(arguments),
        Command::Backup(arguments) => backup::back_up(&arguments),
        Command::Restore(arguments) => backup::restore(&arguments),
        #[cfg(feature = "server")]
        Command::Serve(arguments) => serve::run(arguments),
        #[cfg(feature = "server")]
        Command::Admin(arguments) => serve::administer(&arguments),
        Command::Completions { shell } => {
            // `generate` panics if a write fails, so it writes to memory and not to a pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tilefall", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
        Command::Manual { folder } => {
            clap_mangen::generate_to(Arguments::command(), folder)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Exits as clap does, with the usage and status 2, for wrong usage that clap cannot see.
fn wrong_usage(subcommand: &str, message: impl Display) -> ! {
    let mut command = Arguments::command();
    command.build();
    command
        .find_subcommand_mut(subcommand)
        .expect("the caller names its own subcommand")
        .error(
            clap::error::ErrorKind::InvalidValue,
            printable(&message.to_string()),
        )
        .exit()
}
