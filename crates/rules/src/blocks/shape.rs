//! A piece as a rules file draws it, and the tables made from that drawing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::read::check_range;
use crate::{Pos, ReadError, Tile, Turn};

const LARGEST_PICTURE: usize = 8;

/// Rows from the top, with `#` for a cell and `.` for none.
type Picture = Vec<String>;

/// A colour written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Rgb(pub(super) u32);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text
            .strip_prefix('#')
            .filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
        let rgb = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
        rgb.map(Self).ok_or("a colour is written as in \"#1f6b3a\"")
    }
}

impl From<Rgb> for String {
    fn from(colour: Rgb) -> Self {
        format!("#{:06x}", colour.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Drawing {
    pub(super) name: Tile,
    /// One picture, turned inside its square to make the other three.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    picture: Picture,
    /// A picture for each turn, clockwise, in place of `picture`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    turns: Vec<Picture>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offset: Option<Pos>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) colour: Option<Rgb>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) odds: Vec<u16>,
}

/// A turn, named by the facings before and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[rustfmt::skip]
pub(super) enum TurnName {
    Ne, Ns, Nw,
    Es, Ew, En,
    Sw, Sn, Se,
    Wn, We, Ws,
}

pub(super) type KickTable = BTreeMap<TurnName, Vec<Pos>>;

/// The middle of a T, and the step from there to its pointing mino.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tee {
    pub(super) centre: Pos,
    pub(super) nose: Pos,
}

/// A piece's cells for each facing, relative to its picture's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shape {
    pub(super) name: Tile,
    pub(super) cells: [Vec<Pos>; 4],
    pub(super) tees: [Option<Tee>; 4],
    pub(super) can_turn: bool,
    pub(super) spawn: Pos,
    /// The kicks of each turn, in the order of [`TurnName`].
    kicks: [Vec<Pos>; 12],
}

impl Shape {
    /// `top` is the row of a new picture's first row, in a well `width` wide.
    pub(super) fn new(
        drawing: &Drawing,
        table: Option<&KickTable>,
        width: i32,
        top: i32,
    ) -> Result<Self, ReadError> {
        let Pictures { turns, box_width } = drawing.read_turns()?;
        let offset = drawing.offset.unwrap_or_default();
        check_step("offset", offset)?;
        let cells = std::array::from_fn(|facing| turns[facing % turns.len()].clone());
        let mut kicks: [Vec<Pos>; 12] = Default::default();
        for (&turn, tests) in table.into_iter().flatten() {
            kicks[turn as usize].clone_from(tests);
        }
        Ok(Self {
            name: drawing.name,
            tees: cells.each_ref().map(|cells| find_tee(cells)),
            cells,
            can_turn: turns.len() > 1,
            spawn: Pos::new((width - box_width).div_euclid(2), top) + offset,
            kicks,
        })
    }

    pub(super) fn kicks(&self, facing: u8, turn: Turn) -> &[Pos] {
        // Each facing has three turns, which `Turn` numbers from 1.
        &self.kicks[usize::from(facing) * 3 + turn as usize - 1]
    }
}

/// A drawing's pictures, read into cells.
struct Pictures {
    /// The cells of each turn, clockwise.
    turns: Vec<Vec<Pos>>,
    /// The width by which a new piece is centred.
    box_width: i32,
}

impl Drawing {
    fn read_turns(&self) -> Result<Pictures, ReadError> {
        if !self.picture.is_empty() && self.turns.is_empty() {
            turn_picture(&self.picture).map_err(|error| error.under("picture"))
        } else if self.picture.is_empty() && matches!(self.turns.len(), 1 | 2 | 4) {
            read_pictures(&self.turns).map_err(|error| error.under("turns"))
        } else {
            Err(ReadError::new(
                "give either a `picture`, or 1, 2 or 4 pictures in `turns`",
            ))
        }
    }
}

/// Makes all four turns from one picture, by turning it inside its square.
fn turn_picture(picture: &Picture) -> Result<Pictures, ReadError> {
    let mut turns = vec![read_picture(picture)?];
    let side = width_of(picture).max(picture.len() as i32);
    let clockwise = |cell: &Pos| Pos::new(side - 1 + cell.y, -cell.x);
    for before in 0..3 {
        turns.push(turns[before].iter().map(clockwise).collect());
    }
    Ok(Pictures {
        turns,
        box_width: side,
    })
}

fn read_pictures(pictures: &[Picture]) -> Result<Pictures, ReadError> {
    let turns: Vec<Vec<Pos>> = pictures
        .iter()
        .map(read_picture)
        .collect::<Result<_, _>>()?;
    if turns.iter().any(|cells| cells.len() != turns[0].len()) {
        return Err(ReadError::new("every turn needs the same number of cells"));
    }
    Ok(Pictures {
        turns,
        box_width: width_of(&pictures[0]),
    })
}

fn width_of(picture: &Picture) -> i32 {
    picture.iter().map(String::len).max().unwrap_or(0) as i32
}

fn read_picture(rows: &Picture) -> Result<Vec<Pos>, ReadError> {
    if rows.len() > LARGEST_PICTURE || rows.iter().any(|row| row.len() > LARGEST_PICTURE) {
        return Err(ReadError::new(
            "a picture is larger than the limit of 8 by 8",
        ));
    }
    let mut cells = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            match mark {
                '#' => cells.push(Pos::new(x, -y)),
                '.' => {}
                _ => return Err(ReadError::unknown("mark", &mark.to_string(), ['#', '.'])),
            }
        }
    }
    if cells.is_empty() {
        Err(ReadError::new("a picture needs a `#`"))
    } else {
        Ok(cells)
    }
}

/// A T is four cells, of which one has a neighbour on all sides but its back.
fn find_tee(cells: &[Pos]) -> Option<Tee> {
    if cells.len() != 4 {
        return None;
    }
    for &centre in cells {
        let is_open = |&step: &Pos| !cells.contains(&(centre + step));
        let mut open_sides = Pos::STEPS.into_iter().filter(is_open);
        if let Some(back) = open_sides.next()
            && open_sides.next().is_none()
        {
            return Some(Tee {
                centre,
                nose: back * -1,
            });
        }
    }
    None
}

pub(super) fn check_step(key: &str, step: Pos) -> Result<(), ReadError> {
    check_range(key, step.x, -64..=64)?;
    check_range(key, step.y, -64..=64)
}
