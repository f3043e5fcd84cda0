//! A move as the protocol writes it: a piece's centre of rotation, its orientation and its spin.

use serde::{Deserialize, Serialize};
use tilefall_bots::Move;
use tilefall_rules::{Cell, Pos, Spin, Tile};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Placement {
    location: Location,
    #[serde(default)]
    spin: TbpSpin,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Tile,
    orientation: Orientation,
    x: i16,
    y: i16,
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
enum TbpSpin {
    #[default]
    None,
    Mini,
    Full,
}

impl Orientation {
    const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Turns an offset from the centre, which is given for a piece that faces north.
    fn rotate(self, x: i32, y: i32) -> Pos {
        match self {
            Self::North => Pos::new(x, y),
            Self::East => Pos::new(y, -x),
            Self::South => Pos::new(-x, -y),
            Self::West => Pos::new(-y, x),
        }
    }
}

impl Location {
    fn cells(self) -> [Cell; 4] {
        let offsets = match self.piece.letter() {
            'I' => [(0, 0), (-1, 0), (1, 0), (2, 0)],
            'O' => [(0, 0), (1, 0), (0, 1), (1, 1)],
            'T' => [(0, 0), (-1, 0), (1, 0), (0, 1)],
            'L' => [(0, 0), (-1, 0), (1, 0), (1, 1)],
            'J' => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
            'S' => [(0, 0), (-1, 0), (0, 1), (1, 1)],
            // This is Z's shape. A letter that is no piece is refused later, as an illegal move.
            _ => [(0, 0), (-1, 1), (0, 1), (1, 0)],
        };
        let centre = Pos::new(self.x.into(), self.y.into());
        offsets.map(|(x, y)| (centre + self.orientation.rotate(x, y), self.piece))
    }

    /// The first location that covers these cells. The centre is always one of a piece's cells.
    fn covering(cells: &[Cell]) -> Option<Self> {
        for orientation in Orientation::ALL {
            for &(centre, piece) in cells {
                let location = Self {
                    piece,
                    orientation,
                    x: centre.x as i16,
                    y: centre.y as i16,
                };
                if location.cells().iter().all(|cell| cells.contains(cell)) {
                    return Some(location);
                }
            }
        }
        None
    }
}

impl Placement {
    /// Only a tetromino's move has a placement.
    pub(super) fn of(choice: &Move) -> Option<Self> {
        let Move::Place(cells, spin) = choice else {
            return None;
        };
        let spin = match spin {
            None => TbpSpin::None,
            Some(Spin::Mini) => TbpSpin::Mini,
            Some(_) => TbpSpin::Full,
        };
        let location = Location::covering(cells)?;
        Some(Self { location, spin })
    }

    pub(super) fn to_move(self) -> Move {
        let spin = match self.spin {
            TbpSpin::None => None,
            TbpSpin::Mini => Some(Spin::Mini),
            TbpSpin::Full => Some(Spin::Full),
        };
        Move::Place(self.cells().to_vec(), spin)
    }

    pub(super) fn piece(self) -> Tile {
        self.location.piece
    }

    pub(super) fn cells(self) -> [Cell; 4] {
        self.location.cells()
    }

    pub(super) fn is_spin(self) -> bool {
        self.spin != TbpSpin::None
    }
}
