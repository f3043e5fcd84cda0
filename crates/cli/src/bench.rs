//! `tilefall bench`: times the kernels that the bots search with.

use std::hint::black_box;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tilefall_bots::{self as bots, blocks, chains};
use tilefall_native::{FileError, read_text};
use tilefall_rules::{GameKind, Grid, Pos, Rules, Tile, limits};

use crate::position;

/// A file of boards is run again and again for this long.
const MIN_TIME: Duration = Duration::from_millis(500);
/// At least this many boards are run between two readings of the clock, so that those cost nothing.
const BOARDS_PER_CLOCK_READING: usize = 1000;

const CHAINS_COLUMNS: usize = 6;
const CHAINS_ROWS: usize = 13;
/// The top row is hidden, and nothing pops in it.
const CHAINS_VISIBLE_ROWS: u8 = 12;

/// Time the bots' kernels, on one thread
#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    kernel: Kernel,
    /// portable, avx2 or avx512 [default: the fastest that this processor has]
    #[arg(long, global = true, value_parser = parse_path)]
    path: Option<bots::Path>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Kernel {
    /// Count the ways to place a queue of pieces in order, with SRS and no hold or half turn
    Perft {
        /// The pieces, as in IOLJSZT
        queue: String,
        /// Start from a fumen, or a file with one or with a board as text
        #[arg(long, value_name = "POSITION")]
        from: Option<String>,
    },
    /// Run and score the chain of every board in a file
    Chains {
        /// A board on each line: 13 rows of 6, from the top, of RGBYP, O and dots. It may be gzipped
        file: PathBuf,
    },
}

#[derive(Debug, thiserror::Error)]
#[error("this processor has: {}", .available.join(", "))]
struct UnknownPathError {
    available: Vec<String>,
}

fn parse_path(name: &str) -> Result<bots::Path, UnknownPathError> {
    let found = bots::Path::all().find(|path| path.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| UnknownPathError {
        available: bots::Path::all().map(bots::Path::name).collect(),
    })
}

/// One result, in both of the forms in which it may be printed.
struct Measurement {
    json: Value,
    text: String,
}

fn parse_queue(text: &str) -> Option<Vec<Tile>> {
    let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
    let letters = text.chars().filter(|&letter| !is_separator(letter));
    letters.map(Tile::new).collect()
}

fn time_perft(path: bots::Path, queue: &str, from: Option<&str>) -> anyhow::Result<Measurement> {
    // The counts that others publish have the piece start in row 19, whatever is there.
    let rules = Rules::standard(GameKind::Blocks, "practice")?
        .with_toml("spawn_row = 0\nspawn_step = false")?;
    let board = match from {
        Some(source) => {
            let position = position::read(source, Some(GameKind::Blocks))?;
            position.pages()[0].board.clone()
        }
        None => rules.empty_board(),
    };
    ensure!(board.width() == 10, "perft needs a board of 10 columns");
    let queue = parse_queue(queue).context("a queue is letters, as in IOLJSZT")?;

    let start = Instant::now();
    let nodes = blocks::perft(path, &rules, &board, &queue)?;
    let seconds = start.elapsed().as_secs_f64();

    let millions_a_second = nodes as f64 / seconds / 1e6;
    Ok(Measurement {
        json: json!({"nodes": nodes, "seconds": seconds}),
        text: format!("{nodes} nodes in {seconds:.3} s: {millions_a_second:.0} million a second"),
    })
}

/// Reads a board from one line, which has its rows from the top.
fn parse_field(line: &str) -> Option<chains::Field> {
    let is_cell = |cell: char| "RGBYPO._".contains(cell.to_ascii_uppercase());
    if line.len() != CHAINS_COLUMNS * CHAINS_ROWS || !line.chars().all(is_cell) {
        return None;
    }
    let mut board = Grid::new(CHAINS_COLUMNS as u16, CHAINS_ROWS as u16);
    for (index, cell) in line.chars().enumerate() {
        let column = index % CHAINS_COLUMNS;
        let row = CHAINS_ROWS - 1 - index / CHAINS_COLUMNS;
        board
            .set(Pos::new(column as i32, row as i32), Tile::new(cell))
            .expect("the line is as long as the board is large");
    }
    Some(chains::Field::of(&board))
}

fn read_fields(file: &Path) -> Result<Vec<chains::Field>, FileError> {
    let text = read_text(file, limits::REPLAY_BYTES)?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut fields = Vec::new();
    for (number, line) in (1_u32..).zip(lines) {
        if line.is_empty() {
            continue;
        }
        let Some(field) = parse_field(line) else {
            let cause =
                format!("line {number}: expected 78 cells, each one of R, G, B, Y, P, O and .");
            return Err(FileError::new(file, cause));
        };
        fields.push(field);
    }
    if fields.is_empty() {
        return Err(FileError::new(file, "there is no board in it"));
    }
    Ok(fields)
}

fn total_score(path: bots::Path, fields: &[chains::Field]) -> u64 {
    let mut total = 0;
    chains::resolve_all(path, fields, CHAINS_VISIBLE_ROWS, |chain, _| {
        total += u64::from(chain.points);
    });
    total
}

fn time_chains(path: bots::Path, file: &Path) -> anyhow::Result<Measurement> {
    let fields = read_fields(file)?;
    let boards = fields.len();
    let mut passes = 0;
    let mut score_sum = 0;

    let start = Instant::now();
    while start.elapsed() < MIN_TIME {
        for _ in 0..BOARDS_PER_CLOCK_READING.div_ceil(boards) {
            score_sum = black_box(total_score(path, black_box(&fields)));
            passes += 1;
        }
    }
    let ns_per_board = start.elapsed().as_nanos() as f64 / (passes * boards) as f64;

    Ok(Measurement {
        json: json!({"boards": boards, "score_sum": score_sum, "ns_per_board": ns_per_board}),
        text: format!("{boards} boards, {score_sum} points: {ns_per_board:.1} ns a board"),
    })
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let path = arguments.path.unwrap_or_else(bots::Path::best);
    let mut measurement = match &arguments.kernel {
        Kernel::Perft { queue, from } => time_perft(path, queue, from.as_deref())?,
        Kernel::Chains { file } => time_chains(path, file)?,
    };
    if arguments.json {
        measurement.json["path"] = path.name().into();
        writeln!(io::stdout(), "{}", measurement.json)?;
    } else {
        writeln!(io::stdout(), "{} ({})", measurement.text, path.name())?;
    }
    Ok(ExitCode::SUCCESS)
}
