//! Gravity, groups and their score: a chain with no thought of time.

use super::Rules;
use crate::read::entry;
use crate::{Fall, Grid, Pop, Pos, Tile};

/// Each coloured puyo that pops earns this, times the step's multiplier.
const POINTS_PER_PUYO: u64 = 10;
const LARGEST_MULTIPLIER: u64 = 999;

impl Rules {
    /// Settles a field and runs its chain to the end. Returns each step.
    ///
    /// ```
    /// use tilefall_rules::{GameKind, Pos, Rules, Tile};
    ///
    /// let rules = Rules::standard(GameKind::Chains, "endless")?;
    /// let mut field = rules.empty_board();
    /// for x in 0..4 {
    ///     field.set(Pos::new(x, 0), Tile::new('R'))?;
    /// }
    /// assert_eq!(rules.chains().unwrap().resolve(&mut field)[0].points, 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resolve(&self, field: &mut Grid<Tile>) -> Vec<Pop> {
        let mut pops = Vec::new();
        settle(field);
        while let Some(pop) = self.pop(field, pops.len() as u32 + 1) {
            pops.push(pop);
            settle(field);
        }
        pops
    }

    /// Removes every group that is large enough, with the nuisance beside it.
    pub(super) fn pop(&self, field: &mut Grid<Tile>, chain: u32) -> Option<Pop> {
        let shown = i32::from(self.height);
        let mut pop = Pop {
            cells: Vec::new(),
            groups: Vec::new(),
            chain,
            points: 0,
        };
        let mut unseen = field.clone();
        let mut group = Vec::new();
        for (start, colour) in field.filled().take_while(|(pos, _)| pos.y < shown) {
            if colour == Tile::NUISANCE || unseen.at(start) != Some(colour) {
                continue;
            }
            // A group's first puyo has a neighbour of its colour to the right or above.
            let joins = |step| unseen.at(start + step) == Some(colour);
            if !joins(Pos::RIGHT) && !joins(Pos::UP) {
                continue;
            }
            take_group(&mut unseen, start, shown, &mut group);
            if group.len() as u32 >= self.group_size {
                pop.groups.push((colour, group.len() as u32));
                pop.cells.extend(group.iter().map(|&pos| (pos, colour)));
            }
        }
        let coloured = pop.cells.len();
        if coloured == 0 {
            return None;
        }
        for index in 0..coloured {
            let (pos, _) = pop.cells[index];
            field.put(pos, None);
            for beside in Pos::STEPS.map(|step| pos + step) {
                if beside.y < shown && field.at(beside) == Some(Tile::NUISANCE) {
                    field.put(beside, None);
                    pop.cells.push((beside, Tile::NUISANCE));
                }
            }
        }
        pop.points = POINTS_PER_PUYO * coloured as u64 * self.multiplier(&pop);
        Some(pop)
    }

    fn multiplier(&self, pop: &Pop) -> u64 {
        let mut colours: Vec<Tile> = pop.groups.iter().map(|&(colour, _)| colour).collect();
        colours.sort_unstable();
        colours.dedup();
        let mut bonus = u64::from(entry(&self.bonus.chain, pop.chain - 1));
        bonus += u64::from(entry(&self.bonus.colours, colours.len() as u32 - 1));
        for &(_, size) in &pop.groups {
            bonus += u64::from(entry(&self.bonus.group, size - self.group_size));
        }
        bonus.clamp(1, LARGEST_MULTIPLIER)
    }
}

/// Moves the puyos joined to `start`, below row `shown`, out of `unseen` and into `group`.
fn take_group(unseen: &mut Grid<Tile>, start: Pos, shown: i32, group: &mut Vec<Pos>) {
    let colour = unseen.put(start, None);
    group.clear();
    group.push(start);
    let mut visited = 0;
    while let Some(&pos) = group.get(visited) {
        visited += 1;
        for beside in Pos::STEPS.map(|step| pos + step) {
            if beside.y < shown && unseen.at(beside) == colour {
                unseen.put(beside, None);
                group.push(beside);
            }
        }
    }
}

/// Lets every puyo fall. One that is still in the top row then vanishes.
pub(crate) fn settle(field: &mut Grid<Tile>) -> Vec<Fall> {
    settle_columns(field, 0..field.width())
}

pub(super) fn settle_columns(
    field: &mut Grid<Tile>,
    columns: impl IntoIterator<Item = i32>,
) -> Vec<Fall> {
    let mut falls = Vec::new();
    for x in columns {
        let mut to = Pos::new(x, 0);
        for y in 0..field.height() {
            let Some(tile) = field.at(Pos::new(x, y)) else {
                continue;
            };
            if y > to.y {
                field.put(Pos::new(x, y), None);
                field.put(to, Some(tile));
                falls.push(Fall {
                    to,
                    rows: (y - to.y) as u32,
                });
            }
            to.y += 1;
        }
        field.put(Pos::new(x, field.height() - 1), None);
    }
    falls
}
