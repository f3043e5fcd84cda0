//! `tilefall show`, and the POSITION that other commands take too.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use tilefall_native::{FileError, read_text};
use tilefall_rules::{GameKind, Page, Position, ReadError, Replay, Timeline, limits};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    Fumen,
    Puyop,
}

/// Print a position, or convert it
#[derive(clap::Args)]
#[command(after_help = "Example: tilefall show 'https://www.puyop.com/s/pg0ra09i0' --resolve")]
pub(crate) struct Arguments {
    /// A fumen; a puyop, ishikawapuyo or Puyo Nexus link; or a file with one of those, a board as
    /// text or a replay. - is standard input
    position: String,
    /// The game of a board as text [default: by its width: 10 blocks, 6 chains, 9 lines]
    #[arg(long)]
    game: Option<GameKind>,
    /// Run the chain on a Chains board first
    #[arg(long)]
    resolve: bool,
    /// Print a fumen or a link in place of the board
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<Form>,
    /// Print one JSON object for each page
    #[arg(long)]
    json: bool,
}

/// Whatever is no link and no row of a board was meant as a file, whether or not there is one.
fn is_file(source: &str) -> bool {
    let is_link = ["@", "%", "://", ".com/", ".net/", ".jp/"]
        .iter()
        .any(|mark| source.contains(mark));
    let is_board = source.contains('\n') || Position::read(source, None).is_ok();
    source == "-"
        || Path::new(source).exists()
        || !(is_link || is_board || source.trim().is_empty())
}

pub(crate) fn fault(source: &str, error: ReadError) -> anyhow::Error {
    if is_file(source) {
        FileError::new(Path::new(source), error).into()
    } else {
        anyhow!(error)
    }
}

pub(crate) fn read(source: &str, game: Option<GameKind>) -> anyhow::Result<Position> {
    let path = Path::new(source);
    let is_json = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let limit = if is_json {
        limits::REPLAY_BYTES
    } else {
        limits::TEXT_BYTES
    };
    let text = if is_file(source) {
        read_text(path, limit)?
    } else {
        source.into()
    };
    let position = if text
        .trim_start_matches('\u{feff}')
        .trim_start()
        .starts_with('{')
    {
        let timeline = Replay::from_json(&text).and_then(|r| Timeline::new(r, &mut |_, _| {}));
        timeline.and_then(|timeline| Position::of_game(&timeline))
    } else {
        Position::read(&text, game)
    };
    position.map_err(|error| fault(source, error))
}

fn to_json(page: &Page, game: GameKind) -> Value {
    let mut line = json!({"game": game, "board": game.board_text(&page.board)});
    let hold = page.hold.map(|tile| tile.to_string()).unwrap_or_default();
    let comment = page.comment.to_string();
    for (key, value) in [
        ("queue", page.queue_text(game)),
        ("hold", hold),
        ("comment", comment),
    ] {
        if !value.is_empty() {
            line[key] = value.into();
        }
    }
    line
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut position = read(&arguments.position, arguments.game)?;
    let (game, mut out) = (position.game(), io::BufWriter::new(io::stdout().lock()));
    let mut chain = None;
    if arguments.resolve {
        let rules = position.rules()?;
        let refusal = || format!("--resolve runs a chain, but this position is for {game}");
        let pops = rules
            .chains()
            .with_context(refusal)?
            .resolve(&mut position.pages_mut()[0].board);
        chain = Some((pops.len(), pops.iter().map(|pop| pop.points).sum::<u64>()));
    }
    let link = arguments.to.map(|form| match form {
        Form::Fumen => position.to_fumen().map(|link| ("fumen", link)),
        Form::Puyop => position.to_puyop().map(|link| ("puyop", link)),
    });
    let link = link
        .transpose()
        .map_err(|error| fault(&arguments.position, error))?;
    if let Some((_, link)) = link.as_ref().filter(|_| !arguments.json) {
        writeln!(out, "{link}")?;
    }
    let pages = position.pages();
    for (index, page) in pages.iter().enumerate() {
        if arguments.json {
            let mut line = to_json(page, game);
            if let Some((chain, score)) = chain {
                (line["chain"], line["score"]) = (chain.into(), score.into());
            }
            position
                .goal()
                .into_iter()
                .for_each(|goal| line["goal"] = json!(goal));
            link.iter()
                .filter(|_| index == 0)
                .for_each(|(form, link)| line[form] = json!(link));
            writeln!(out, "{line}")?;
        } else if link.is_none() {
            if pages.len() > 1 {
                writeln!(
                    out,
                    "{}page {}",
                    if index > 0 { "\n" } else { "" },
                    index + 1
                )?;
            }
            writeln!(out, "{}", page.to_text(game))?;
            chain
                .iter()
                .try_for_each(|(chain, score)| writeln!(out, "chain {chain}, score {score}"))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
