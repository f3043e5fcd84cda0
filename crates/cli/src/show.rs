//! `tilefall show`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::json;
use tilefall_rules::{GameKind, Position, ReadError};

use crate::game_choice::GameChoice;
use crate::position;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LinkForm {
    Fumen,
    Puyop,
}

/// Print a position, or convert it
#[derive(clap::Args)]
#[command(after_help = "Example: tilefall show 'https://www.puyop.com/s/g008009g0ag0' --resolve")]
pub(crate) struct Arguments {
    /// A fumen; a puyop, ishikawapuyo, pndsng or Puyo Nexus link; a Lines code; or a file with one
    /// of those, a board as text, or a replay of ours, TETR.IO's or Jstris's. - is standard input
    position: String,
    #[command(flatten)]
    choice: GameChoice,
    /// The game of a board as text [default: by its width: 10 blocks, 6 chains, 9 lines]
    #[arg(long)]
    game: Option<GameKind>,
    /// Run the chain on a Chains board first
    #[arg(long)]
    resolve: bool,
    /// Print a fumen or a link in place of the board
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<LinkForm>,
    /// Print one JSON object for each page
    #[arg(long)]
    json: bool,
}

/// The position as `--to` asks for it.
struct Link {
    json_key: &'static str,
    text: String,
}

impl Link {
    fn new(position: &Position, form: LinkForm) -> Result<Self, ReadError> {
        Ok(match form {
            LinkForm::Fumen => Self {
                json_key: "fumen",
                text: position.to_fumen()?,
            },
            LinkForm::Puyop => Self {
                json_key: "puyop",
                text: position.to_puyop()?,
            },
        })
    }
}

/// What `--resolve` set off.
#[derive(Clone, Copy)]
struct Chain {
    length: usize,
    score: u64,
}

/// Runs the chain on the first page, and leaves the board as the chain does.
fn resolve(position: &mut Position) -> anyhow::Result<Chain> {
    let game = position.game();
    let rules = position.rules()?;
    let chains_rules = rules
        .chains()
        .with_context(|| format!("--resolve runs a chain, but this position is for {game}"))?;
    let pops = chains_rules.resolve(&mut position.pages_mut()[0].board);
    Ok(Chain {
        length: pops.len(),
        score: pops.iter().map(|pop| pop.points).sum(),
    })
}

fn print_json(
    position: &Position,
    chain: Option<Chain>,
    link: Option<&Link>,
    out: &mut impl Write,
) -> io::Result<()> {
    let game = position.game();
    for (index, page) in position.pages().iter().enumerate() {
        let mut line = json!({"game": game, "board": game.board_text(&page.board)});
        let queue = page.queue_text(game);
        if !queue.is_empty() {
            line["queue"] = json!(queue);
        }
        if let Some(hold) = page.hold {
            line["hold"] = json!(hold.to_string());
        }
        if !page.comment.is_empty() {
            line["comment"] = json!(page.comment.to_string());
        }
        if let Some(chain) = chain {
            line["chain"] = json!(chain.length);
            line["score"] = json!(chain.score);
        }
        if let Some(goal) = position.goal() {
            line["goal"] = json!(goal);
        }
        // One link holds all the pages, so only the first line has it.
        if index == 0
            && let Some(link) = link
        {
            line[link.json_key] = json!(link.text);
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn print_text(position: &Position, chain: Option<Chain>, out: &mut impl Write) -> io::Result<()> {
    let pages = position.pages();
    for (index, page) in pages.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        if pages.len() > 1 {
            writeln!(out, "page {}", index + 1)?;
        }
        writeln!(out, "{}", page.to_text(position.game()))?;
        if let Some(Chain { length, score }) = chain {
            writeln!(out, "chain {length}, score {score}")?;
        }
    }
    Ok(())
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let source = &arguments.position;
    let mut position = position::read_chosen(source, arguments.game, arguments.choice)?;
    let chain = if arguments.resolve {
        Some(resolve(&mut position)?)
    } else {
        None
    };
    let link = arguments
        .to
        .map(|form| Link::new(&position, form))
        .transpose()
        .map_err(|error| position::error_in(source, error))?;

    let mut out = io::BufWriter::new(io::stdout().lock());
    if arguments.json {
        print_json(&position, chain, link.as_ref(), &mut out)?;
    } else if let Some(link) = link {
        writeln!(out, "{}", link.text)?;
    } else {
        print_text(&position, chain, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
