//! The protocol's messages, and the game that they describe.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};

use serde::{Deserialize, Serialize};
use tilefall_bots::Move;
use tilefall_rules::{Cell, Grid, Pos, Spin, Tally, Tile, Visible, limits};

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToBot {
    Rules {
        #[serde(skip_deserializing)]
        randomizer: &'static str,
    },
    Start {
        #[serde(flatten)]
        state: State,
        #[serde(skip_deserializing)]
        randomizer: serde_json::Value,
    },
    Suggest,
    Play {
        r#move: Placement,
    },
    NewPiece {
        piece: Tile,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToHost {
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Placement>,
    },
    Info {},
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) hold: Option<Tile>,
    /// The piece in play comes first.
    pub(super) queue: Vec<Tile>,
    #[serde(default)]
    pub(super) combo: u32,
    #[serde(default)]
    pub(super) back_to_back: bool,
    /// From the bottom.
    pub(super) board: Vec<[Option<char>; 10]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Twist {
    #[default]
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Location {
    r#type: Tile,
    orientation: Orientation,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Placement {
    location: Location,
    #[serde(default)]
    spin: Twist,
}

impl Location {
    fn cells(self) -> Vec<Cell> {
        let about = match self.r#type.letter() {
            'I' => [(-1, 0), (1, 0), (2, 0)],
            'O' => [(1, 0), (0, 1), (1, 1)],
            'T' => [(-1, 0), (1, 0), (0, 1)],
            'L' => [(-1, 0), (1, 0), (1, 1)],
            'J' => [(-1, 0), (1, 0), (-1, 1)],
            'S' => [(-1, 0), (0, 1), (1, 1)],
            _ => [(-1, 1), (0, 1), (1, 0)],
        };
        let turned = |cell: (i32, i32)| (0..self.orientation as u8).fold(cell, |(x, y), _| (y, -x));
        let centre = Pos::new(self.x.into(), self.y.into());
        [(0, 0)]
            .into_iter()
            .chain(about)
            .map(|c| (centre + turned(c).into(), self.r#type))
            .collect()
    }
}

impl Placement {
    pub(super) fn of(choice: &Move) -> Option<Self> {
        use Orientation::{East, North, South, West};

        let Move::Place(cells, spin) = choice else {
            return None;
        };
        let mut locations = [North, East, South, West]
            .into_iter()
            .flat_map(|orientation| {
                let at = move |&(pos, r#type): &Cell| Location {
                    r#type,
                    orientation,
                    x: pos.x as i16,
                    y: pos.y as i16,
                };
                cells.iter().map(at)
            });
        let location = locations.find(|own| own.cells().iter().all(|cell| cells.contains(cell)))?;
        let spin = spin.map_or(Twist::None, |s| {
            if s == Spin::Mini {
                Twist::Mini
            } else {
                Twist::Full
            }
        });
        Some(Self { location, spin })
    }

    pub(super) fn to_move(self) -> Move {
        let spin = [None, Some(Spin::Mini), Some(Spin::Full)][self.spin as usize];
        Move::Place(self.location.cells(), spin)
    }
}

impl State {
    pub(super) fn of(visible: &Visible) -> Self {
        let tally = if let Tally::Blocks(tally) = visible.tally {
            tally
        } else {
            Default::default()
        };
        let in_play = visible.falling.iter().map(|falling| falling.cells[0].1);
        let cell = |x, y| {
            visible
                .board
                .at(Pos::new(x, y))
                .map(|t| if t == Tile::GARBAGE { 'G' } else { t.letter() })
        };
        Self {
            hold: visible.hold,
            queue: in_play.chain(visible.next.iter().copied()).collect(),
            combo: tally.clears_in_a_row,
            back_to_back: tally.hard_clears_in_a_row > 0,
            board: (0..40)
                .map(|y| std::array::from_fn(|x| cell(x as i32, y)))
                .collect(),
        }
    }

    pub(super) fn grid(&self) -> Grid<Tile> {
        let mut grid = Grid::new(10, 40);
        for row in self.board.iter().take(40).rev() {
            grid.push_up(|x| row[x as usize].and(Some(Tile::GARBAGE)));
        }
        grid
    }

    /// The hold is implied by the piece, and a first hold uses up two pieces of the queue.
    pub(super) fn play(&mut self, placement: Placement) {
        let mut take = || (!self.queue.is_empty()).then(|| self.queue.remove(0));
        let in_play = take();
        if in_play != Some(placement.location.r#type)
            && std::mem::replace(&mut self.hold, in_play).is_none()
        {
            take();
        }
        self.board.resize(40, [None; 10]);
        for (pos, tile) in placement.location.cells() {
            let cell = self
                .board
                .get_mut(pos.y as usize)
                .and_then(|row| row.get_mut(pos.x as usize));
            cell.into_iter()
                .for_each(|cell| *cell = Some(tile.letter()));
        }
        self.board.retain(|row| row.contains(&None));
        let lines = 40 - self.board.len();
        self.board.resize(40, [None; 10]);
        self.combo = if lines > 0 {
            self.combo.saturating_add(1)
        } else {
            0
        };
        if lines > 0 {
            self.back_to_back = lines >= 4 || placement.spin != Twist::None;
        }
    }
}

/// The lines of a stream that are not blank, read on a thread. One past 1 MiB comes cut short.
pub(super) fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let ((sender, lines), mut stream) = (sync_channel(16), BufReader::new(stream));
    std::thread::spawn(move || {
        let mut line = Vec::new();
        while let Ok(1..) = (&mut stream)
            .take(limits::TEXT_BYTES as u64)
            .read_until(b'\n', &mut line)
        {
            let text = String::from_utf8_lossy(&line)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_owned();
            if !text.is_empty() && sender.send(text).is_err() {
                break;
            }
            line.clear();
        }
    });
    lines
}
