//! The facts that explain a worse move in Blocks.

use tilefall_bots::Move;
use tilefall_rules::{Grid, Pos, Rules, Tally, Tile, blocks};

use super::Aim;
use super::course::{Course, Step};
use super::stack::{Slot, blocks_entry, height, holes, roughness, slots, wells};
use crate::review::{Explanation, Reason, Turn};

/// Fewer rows of garbage than this are not worth a clear to cancel.
const NOTABLE_GARBAGE: u32 = 2;

/// The least that two lines must differ by, in each measure, for that to be a reason.
#[derive(Clone, Copy)]
pub(super) struct Gaps {
    attack: u32,
    dug_rows: u32,
    holes: u32,
    height: u32,
    roughness: u32,
    /// The lines of a T-spin that is still some pieces away.
    spin_lines: u32,
}

impl Gaps {
    pub(super) const NARROW: Self = Self {
        attack: 2,
        dug_rows: 1,
        holes: 1,
        height: 2,
        roughness: 2,
        spin_lines: 1,
    };
    pub(super) const WIDE: Self = Self {
        attack: 3,
        dug_rows: 2,
        holes: 2,
        height: 3,
        roughness: 6,
        spin_lines: 2,
    };
}

/// The better line and the played one, cut to one length.
pub(super) struct Comparison<'a> {
    turn: &'a Turn,
    aim: Aim,
    gaps: Gaps,
    tally: blocks::Tally,
    better: Course,
    played: Course,
    /// The holes that each line's first move makes, other than for a spin.
    better_holes: Vec<Pos>,
    played_holes: Vec<Pos>,
}

type Rule<'a> = fn(&Comparison<'a>) -> Option<Explanation>;

impl<'a> Comparison<'a> {
    /// What a player would name first comes first: harm that is done, then a gain that is passed
    /// up, and last the shape of the stack.
    const RULES: [Rule<'a>; 19] = [
        Self::ends_game,
        Self::misses_clear_now,
        Self::covers_well,
        Self::spoils_slot,
        Self::leaves_lasting_holes,
        Self::takes_garbage,
        Self::breaks_back_to_back,
        Self::misses_perfect_clear,
        Self::misses_spin,
        Self::misses_quad,
        Self::buries_hole,
        Self::digs_less,
        Self::leaves_holes,
        Self::less_attack,
        Self::holes_ahead,
        Self::no_slot,
        Self::delays_clear,
        Self::makes_shaft,
        Self::worse_outline,
    ];

    /// `real` is the played move with those that the player went on with.
    pub(super) fn new(turn: &'a Turn, better: &[Move], played: &[Move], real: &Course) -> Self {
        let length = better.len().min(played.len());
        let better = Course::of(&turn.rules, &turn.visible, &better[..length]);
        let played = Course::of(&turn.rules, &turn.visible, &played[..length]);
        let tally = match turn.visible.tally {
            Tally::Blocks(tally) => tally,
            _ => blocks::Tally::default(),
        };
        let mut played_holes = new_holes(turn, &played);
        // The player's own next moves may have had a use for them, which the bot did not find.
        let really_unused = new_holes(turn, real);
        played_holes.retain(|hole| really_unused.contains(hole));
        Self {
            turn,
            aim: Aim::of(&turn.rules),
            gaps: Gaps::NARROW,
            tally,
            better_holes: new_holes(turn, &better),
            played_holes,
            better,
            played,
        }
    }

    /// The first fact in which the lines differ by at least some gaps.
    pub(super) fn explanation(&mut self, gaps: Gaps) -> Option<Explanation> {
        self.gaps = gaps;
        Self::RULES.iter().find_map(|rule| rule(self))
    }

    fn rules(&self) -> &Rules {
        &self.turn.rules
    }

    fn board(&self) -> &Grid<Tile> {
        &self.turn.visible.board
    }

    fn pieces(&self) -> u32 {
        self.better.last().piece
    }

    /// Whether something is true of the played move and not of the better one.
    fn only_played(&self, is_true: impl Fn(&Step) -> bool) -> bool {
        is_true(self.played.first()) && !is_true(self.better.first())
    }

    fn at_played(&self, reason: Reason) -> Option<Explanation> {
        Some(reason.at(self.played.first().cells.clone()))
    }

    fn gains_attack(&self) -> bool {
        self.aim == Aim::Attack && self.better.attack() > self.played.attack()
    }

    /// The slot of a board that clears most rows, if any clears one.
    fn ready_slot(&self, board: &Grid<Tile>) -> Option<Slot> {
        slots(self.rules(), board)
            .pop()
            .filter(|slot| slot.lines > 0)
    }

    /// Whether the played line makes a T-spin of so many lines or more, or still could.
    fn keeps_spin(&self, lines: u32) -> bool {
        let has_slot = |step: &Step| {
            self.ready_slot(&step.board)
                .is_some_and(|slot| slot.lines >= lines)
        };
        self.played
            .steps
            .iter()
            .any(|step| step.spun_lines() >= lines)
            || has_slot(self.played.first())
            || has_slot(self.played.last())
    }

    fn ends_game(&self) -> Option<Explanation> {
        let must_combo = self.rules().blocks()?.must_combo();
        let is_blocked = self.only_played(|step| blocks_entry(self.rules(), &step.board));
        if is_blocked && !self.turn.has_survived {
            self.at_played(Reason::BlocksEntry)
        } else if must_combo && self.only_played(|step| step.lines == 0) {
            self.at_played(Reason::BreaksCombo)
        } else {
            None
        }
    }

    fn misses_clear_now(&self) -> Option<Explanation> {
        let missed = [Self::misses_perfect_clear, Self::misses_spin];
        let mut missed = missed.iter().filter_map(|rule| rule(self));
        missed.find(|explanation| explanation.cells == self.better.first().cells)
    }

    fn misses_perfect_clear(&self) -> Option<Explanation> {
        let step = self.better.perfect_clear()?;
        let is_missed = self.aim == Aim::Attack && self.played.perfect_clear().is_none();
        is_missed.then(|| Reason::MissesPerfectClear { piece: step.piece }.at(step.cells.clone()))
    }

    fn misses_spin(&self) -> Option<Explanation> {
        let Step {
            piece,
            lines,
            ref cells,
            ..
        } = *self.better.largest_spin()?;
        let is_notable = piece == 1 || lines >= self.gaps.spin_lines;
        let is_missed = is_notable && self.gains_attack() && !self.keeps_spin(lines);
        is_missed.then(|| Reason::MissesSpin { lines, piece }.at(cells.clone()))
    }

    fn misses_quad(&self) -> Option<Explanation> {
        let step = self.better.quad()?;
        let is_missed = self.gains_attack() && self.played.quad().is_none();
        is_missed.then(|| Reason::MissesQuad { piece: step.piece }.at(step.cells.clone()))
    }

    fn covers_well(&self) -> Option<Explanation> {
        // A roof that the next piece clears away is a skim.
        let holes_next = self
            .played
            .steps
            .get(1)
            .unwrap_or(self.played.first())
            .holes();
        let well = wells(self.board()).into_iter().find(|well| {
            self.played_holes.contains(&well.floor)
                && holes_next.contains(&well.floor)
                && !self.better.first().holes().contains(&well.floor)
        })?;
        let depth = well.depth as u32;
        Some(Reason::CoversWell { depth }.at(well.cells()))
    }

    fn spoils_slot(&self) -> Option<Explanation> {
        let Slot { cells, lines } = self.ready_slot(self.board())?;
        let is_used = self
            .better
            .steps
            .iter()
            .any(|step| step.spun_lines() >= lines);
        let is_spoilt = self.aim == Aim::Attack && is_used && !self.keeps_spin(lines);
        is_spoilt.then(|| Reason::SpoilsSlot { lines }.at(cells))
    }

    fn leaves_lasting_holes(&self) -> Option<Explanation> {
        let at_the_end = self.played.last().holes();
        let lasts = self
            .played_holes
            .iter()
            .any(|hole| at_the_end.contains(hole));
        if lasts || self.aim != Aim::Attack {
            self.leaves_holes()
        } else {
            None
        }
    }

    fn leaves_holes(&self) -> Option<Explanation> {
        let holes = self.played_holes.len() as u32;
        let is_worse = self.played_holes.len() > self.better_holes.len();
        is_worse.then(|| Reason::LeavesHoles { holes }.at(self.played_holes.clone()))
    }

    fn takes_garbage(&self) -> Option<Explanation> {
        let cancel = self.better.first();
        let rows = cancel.attack.min(self.tally.incoming);
        let is_taken =
            rows >= NOTABLE_GARBAGE && self.played.first().lines == 0 && !self.turn.is_spared;
        is_taken.then(|| Reason::TakesGarbage { rows }.at(cancel.cells.clone()))
    }

    fn breaks_back_to_back(&self) -> Option<Explanation> {
        let keeps_it = !self.better.steps.iter().any(Step::is_plain_clear);
        let had_it = self.tally.hard_clears_in_a_row > 0 && self.rules().blocks()?.has_spins();
        if self.aim == Aim::Attack && had_it && keeps_it && self.played.first().is_plain_clear() {
            self.at_played(Reason::BreaksBackToBack)
        } else {
            None
        }
    }

    fn buries_hole(&self) -> Option<Explanation> {
        let hole = holes(self.board()).pop()?;
        let slots = slots(self.rules(), self.board());
        let is_slot = slots
            .iter()
            .any(|slot| slot.is_meant() && slot.cells.contains(&hole));
        let is_above = |pos: &Pos| pos.x == hole.x && pos.y > hole.y;
        let buries = |step: &Step| step.lines == 0 && step.cells.iter().any(is_above);
        let stays = self.played.last().holes().contains(&hole);
        let matters = self.aim != Aim::Attack || (stays && !is_slot);
        (matters && self.only_played(buries)).then(|| Reason::BuriesHole.at([hole]))
    }

    fn digs_less(&self) -> Option<Explanation> {
        let better = self.better.garbage_lines();
        let played = self.played.garbage_lines();
        let pieces = self.pieces();
        let is_made_up = self.aim == Aim::Attack && self.played.attack() > self.better.attack();
        let dig = self
            .better
            .steps
            .iter()
            .find(|step| step.garbage_lines > 0)?;
        (better >= played + self.gaps.dug_rows && !is_made_up).then(|| {
            Reason::DigsLess {
                pieces,
                better,
                played,
            }
            .at(dig.cells.clone())
        })
    }

    fn less_attack(&self) -> Option<Explanation> {
        let better = self.better.attack();
        let played = self.played.attack();
        let pieces = self.pieces();
        let largest = self.better.steps.iter().max_by_key(|step| step.attack)?;
        (self.aim == Aim::Attack && better >= played + self.gaps.attack.max(played / 3)).then(
            || {
                Reason::LessAttack {
                    pieces,
                    better,
                    played,
                }
                .at(largest.cells.clone())
            },
        )
    }

    fn holes_ahead(&self) -> Option<Explanation> {
        let mut cells = self.played.last().holes();
        let played = cells.len() as u32;
        let better_cells = self.better.last().holes();
        let better = better_cells.len() as u32;
        let pieces = self.pieces();
        // An overhang that makes a slot is no hole.
        let slots = slots(self.rules(), &self.played.last().board);
        let is_slot = self.aim == Aim::Attack && slots.iter().any(Slot::is_meant);
        cells.retain(|hole| !better_cells.contains(hole));
        (played >= better + self.gaps.holes && !is_slot).then(|| {
            Reason::HolesAhead {
                pieces,
                better,
                played,
            }
            .at(cells)
        })
    }

    fn no_slot(&self) -> Option<Explanation> {
        let end = self.better.last();
        let Slot { cells, lines } = self.ready_slot(&end.board)?;
        let pieces = self.pieces();
        let is_lacking = self.aim == Aim::Attack
            && lines >= self.gaps.spin_lines
            && self.better.attack() >= self.played.attack()
            && self.ready_slot(&self.played.last().board).is_none();
        let cells = cells.into_iter().map(|pos| end.at_first(pos));
        is_lacking.then(|| Reason::NoSlot { pieces, lines }.at(cells))
    }

    fn delays_clear(&self) -> Option<Explanation> {
        let Step {
            lines, ref cells, ..
        } = *self.better.first();
        let is_delayed = self.aim != Aim::Attack && lines > 1 && self.played.first().lines == 0;
        is_delayed.then(|| Reason::DelaysClear { lines }.at(cells.clone()))
    }

    fn makes_shaft(&self) -> Option<Explanation> {
        let step = self.played.first();
        let after = wells(&step.board);
        let before = wells(self.board());
        let allowed = wells(&self.better.first().board).len().max(1);
        let shaft = after
            .iter()
            .find(|shaft| before.iter().all(|old| old.floor.x != shaft.floor.x))?;
        let depth = shaft.depth as u32;
        let cells = shaft.cells().map(|pos| step.at_first(pos));
        (after.len() > allowed).then(|| Reason::MakesShaft { depth }.at(cells))
    }

    fn worse_outline(&self) -> Option<Explanation> {
        let better = roughness(&self.better.first().board);
        let played = roughness(&self.played.first().board);
        if played >= better + self.gaps.roughness {
            return self.at_played(Reason::RoughSurface { better, played });
        }
        let better = height(&self.better.last().board);
        let played = height(&self.played.last().board);
        if played >= better + self.gaps.height {
            let pieces = self.pieces();
            return self.at_played(Reason::StacksHigher {
                pieces,
                better,
                played,
            });
        }
        None
    }
}

/// The cells that a line's first move covers. Where spins count, those are left out that are part
/// of a slot, or that the line's first spin fills or opens again.
fn new_holes(turn: &Turn, course: &Course) -> Vec<Pos> {
    let first = course.first();
    let old_holes = holes(&turn.visible.board);
    let mut new_holes = first.holes();
    new_holes.retain(|hole| !old_holes.contains(hole));
    if new_holes.is_empty() || Aim::of(&turn.rules) != Aim::Attack {
        return new_holes;
    }
    for slot in slots(&turn.rules, &first.board)
        .iter()
        .filter(|slot| slot.is_meant())
    {
        new_holes.retain(|&hole| slot.cells.iter().all(|&pos| first.at_first(pos) != hole));
    }
    let later = &course.steps[1..];
    if let Some(spin) = later
        .iter()
        .find(|step| step.spin.is_some() && step.lines > 0)
    {
        let left = spin.holes();
        new_holes.retain(|hole| left.contains(hole));
    }
    new_holes
}
