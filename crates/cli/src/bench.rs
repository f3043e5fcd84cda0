//! `tilefall bench`: times the kernels that the bots search with.

use std::hint::black_box;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use serde_json::json;
use tilefall_bots::{self as bots, blocks, chains};
use tilefall_native::{FileError, read_text};
use tilefall_rules::{GameKind, Grid, Pos, Rules, Tile, limits};

/// A file of boards is run again and again for this long.
const LEAST_TIME: Duration = Duration::from_millis(500);

/// Time the bots' kernels, on one thread
#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    kernel: Kernel,
    /// portable, avx2 or avx512 [default: the fastest that this processor has]
    #[arg(long, global = true, value_parser = path)]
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

fn path(name: &str) -> Result<bots::Path, String> {
    let names = || {
        bots::Path::all()
            .map(bots::Path::name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let known = bots::Path::all().find(|path| path.name().eq_ignore_ascii_case(name));
    known.ok_or_else(|| format!("this processor has: {}", names()))
}

fn read_fields(file: &Path) -> Result<Vec<chains::Field>, FileError> {
    let text = read_text(file, limits::REPLAY_BYTES)?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
    let field = |(number, line): (u32, &str)| {
        let is_cell = |cell: char| "RGBYPO._".contains(cell.to_ascii_uppercase());
        if line.len() != 78 || !line.chars().all(is_cell) {
            let cause =
                format!("line {number}: expected 78 cells, each one of R, G, B, Y, P, O and .");
            return Err(FileError::new(file, cause));
        }
        let mut board = Grid::new(6, 13);
        (0..)
            .zip(line.chars())
            .for_each(|(n, cell)| _ = board.set(Pos::new(n % 6, 12 - n / 6), Tile::new(cell)));
        Ok(chains::Field::of(&board))
    };
    lines
        .filter(|(_, line)| !line.is_empty())
        .map(field)
        .collect()
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let path = arguments.path.unwrap_or_else(bots::Path::best);
    let (mut line, words) = match &arguments.kernel {
        Kernel::Perft { queue, from } => {
            // The counts that others publish have the piece start in row 19, whatever is there.
            let rules = Rules::standard(GameKind::Blocks, "practice")?
                .with_toml("spawn_row = 0\nspawn_step = false")?;
            let position = from
                .as_ref()
                .map(|from| crate::show::read(from, Some(GameKind::Blocks)));
            let board = position
                .transpose()?
                .map_or(rules.empty_board(), |own| own.pages()[0].board.clone());
            ensure!(board.width() == 10, "perft needs a board of 10 columns");
            let pieces = queue
                .chars()
                .filter(|c| !c.is_whitespace() && *c != ',')
                .map(Tile::new);
            let queue: Vec<Tile> = pieces
                .collect::<Option<_>>()
                .context("a queue is letters, as in IOLJSZT")?;
            let start = Instant::now();
            let (nodes, seconds) = (
                blocks::perft(path, &rules, &board, &queue)?,
                start.elapsed().as_secs_f64(),
            );
            let words = format!(
                "{nodes} nodes in {seconds:.3} s: {:.0} million a second",
                nodes as f64 / seconds / 1e6
            );
            (json!({"nodes": nodes, "seconds": seconds}), words)
        }
        Kernel::Chains { file } => {
            let fields = read_fields(file)?;
            ensure!(
                !fields.is_empty(),
                FileError::new(file, "there is no board in it")
            );
            let (start, mut passes, mut sum) = (Instant::now(), 0, 0_u64);
            while start.elapsed() < LEAST_TIME {
                for _ in 0..1000_usize.div_ceil(fields.len()) {
                    (sum, passes) = (0, passes + 1);
                    chains::resolve_all(path, black_box(&fields), 12, |chain, _| {
                        sum += u64::from(chain.points)
                    });
                    black_box(sum);
                }
            }
            let each = start.elapsed().as_nanos() as f64 / (passes * fields.len()) as f64;
            let words = format!(
                "{} boards, {sum} points: {each:.1} ns a board",
                fields.len()
            );
            (
                json!({"boards": fields.len(), "score_sum": sum, "ns_per_board": each}),
                words,
            )
        }
    };
    line["path"] = path.name().into();
    let line = if arguments.json {
        line.to_string()
    } else {
        format!("{words} ({})", path.name())
    };
    writeln!(io::stdout(), "{line}")?;
    Ok(ExitCode::SUCCESS)
}
