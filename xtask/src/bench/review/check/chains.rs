//! The reasons of Chains, on the rules' own field.

use anyhow::{Context, bail, ensure};
use tilefall_bots::Move;
use tilefall_coach::review::{Explanation, Judgement, Reason, Turn};
use tilefall_rules::{Cell, Grid, Pop, Pos, Rules, Tally, Tile};

use super::{flood, height};

/// What some puyos have done to a field.
struct Drop {
    field: Grid<Tile>,
    pops: Vec<Pop>,
}

impl Drop {
    fn of(rules: &Rules, field: &Grid<Tile>, cells: &[Cell]) -> Self {
        let mut field = field.clone();
        for &(pos, tile) in cells {
            let _lost_above_the_field = field.set(pos, Some(tile));
        }
        let pops = rules.chains().map(|chains| chains.resolve(&mut field));
        let pops = pops.unwrap_or_default();
        Self { field, pops }
    }

    fn steps(&self) -> u32 {
        self.pops.len() as u32
    }
}

/// The longest chain that up to three puyos of one colour fire in one of some columns.
fn ready_in(rules: &Rules, field: &Grid<Tile>, columns: impl Iterator<Item = i32>) -> u32 {
    let mut longest = 0;
    for x in columns {
        for colour in rules.dealt_tiles() {
            let mut cells = Vec::new();
            for y in (height(field, x)..rules.height().into()).take(3) {
                cells.push((Pos::new(x, y), colour));
                let is_added = |pos| cells.contains(&(pos, colour));
                let is_shown = |pos: Pos| pos.y < rules.height().into();
                let group = flood(cells[0].0, |pos| {
                    is_added(pos) || (is_shown(pos) && field.at(pos) == Some(colour))
                });
                if group.len() >= 4 {
                    longest = longest.max(Drop::of(rules, field, &cells).steps());
                    break;
                }
            }
        }
    }
    longest
}

fn ready(rules: &Rules, field: &Grid<Tile>) -> u32 {
    ready_in(rules, field, 0..field.width())
}

/// Whether a move fires a chain of three steps or more, at most a step short of the one that was ready.
pub(crate) fn fires_its_chain(turn: &Turn) -> bool {
    let field = &turn.visible.board;
    let steps = Drop::of(&turn.rules, field, turn.played.cells()).steps();
    steps >= 3 && steps + 1 >= ready(&turn.rules, field)
}

/// The longest chain that some pairs fire or get ready. Only the columns are tried that a pair can
/// get to with no kick.
fn longest(rules: &Rules, field: &Grid<Tile>, puyos: &[Tile]) -> u32 {
    let Some(entry) = rules.chains().map(|chains| chains.death_cell()) else {
        return 0;
    };
    if !field.is_free(entry) {
        return 0;
    }
    let mut most = ready(rules, field);
    let [axis, child, later @ ..] = puyos else {
        return most;
    };
    let is_reached = |x: i32| (x.min(entry.x)..=x.max(entry.x)).all(|x| height(field, x) < entry.y);
    for x in (0..field.width()).filter(|&x| is_reached(x)) {
        let top = Pos::new(x, height(field, x));
        let mut seconds = vec![top + Pos::UP];
        if is_reached(x + 1) {
            seconds.push(Pos::new(x + 1, height(field, x + 1)));
        }
        for second in seconds {
            for cells in [
                [(top, *axis), (second, *child)],
                [(top, *child), (second, *axis)],
            ] {
                let drop = Drop::of(rules, field, &cells);
                most = most
                    .max(drop.steps())
                    .max(longest(rules, &drop.field, later));
            }
        }
    }
    most
}

/// The steps of the chain that a line ends with.
fn last_chain(turn: &Turn, line: &[Move]) -> anyhow::Result<u32> {
    let mut field = turn.visible.board.clone();
    let mut steps = 0;
    for made in line {
        let lands = |&(pos, _): &Cell| {
            let under = made
                .cells()
                .iter()
                .filter(|(other, _)| other.x == pos.x && other.y < pos.y);
            pos.y == height(&field, pos.x) + under.count() as i32
        };
        ensure!(made.cells().iter().all(lands), "{made} does not land there");
        let drop = Drop::of(&turn.rules, &field, made.cells());
        steps = drop.steps();
        field = drop.field;
    }
    Ok(steps)
}

/// Each line ends with a chain of so many steps, and the pairs in sight make no more of the played move.
fn check_outlooks(
    turn: &Turn,
    judgement: &Judgement,
    better: u32,
    played: u32,
) -> anyhow::Result<()> {
    ensure!(last_chain(turn, &judgement.best.moves)? == better && better > played);
    ensure!(last_chain(turn, &judgement.played)? == played);
    let field = Drop::of(&turn.rules, &turn.visible.board, turn.played.cells()).field;
    let two_pairs: Vec<Tile> = turn.visible.next.iter().copied().take(4).collect();
    ensure!(longest(&turn.rules, &field, &two_pairs) <= played);
    Ok(())
}

fn links(field: &Grid<Tile>, made: &Move) -> u32 {
    let touches = |&(pos, colour): &Cell| {
        let beside = Pos::STEPS.map(|step| field.at(pos + step));
        beside.iter().filter(|&&tile| tile == Some(colour)).count() as u32
    };
    made.cells().iter().map(touches).sum()
}

pub(super) fn check(
    turn: &Turn,
    judgement: &Judgement,
    explanation: &Explanation,
) -> anyhow::Result<()> {
    let Turn { rules, visible, .. } = turn;
    let before = &visible.board;
    let better_move = &judgement.best.moves[0];
    let good = Drop::of(rules, before, better_move.cells());
    let bad = Drop::of(rules, before, turn.played.cells());
    let shortens =
        |had, left| ready(rules, before) == had && ready(rules, &bad.field) == left && left < had;
    let does_better = || {
        anyhow::Ok(last_chain(turn, &judgement.best.moves)? > last_chain(turn, &judgement.played)?)
    };
    match explanation.reason {
        Reason::BlocksEntry => {
            let entry = rules
                .chains()
                .context("the game is not Chains")?
                .death_cell();
            ensure!(good.field.is_free(entry) && !bad.field.is_free(entry));
        }
        Reason::PopsNeeded {
            colour,
            puyos,
            better,
            played,
        } => {
            let popped = bad.pops.iter().flat_map(|pop| &pop.cells);
            ensure!(popped.filter(|&&(_, tile)| tile == colour).count() == puyos as usize);
            check_outlooks(turn, judgement, better, played)?;
        }
        Reason::FiresShort { fired, had } => {
            ensure!(bad.steps() == fired && ready(rules, before) == had && fired < had);
            ensure!(does_better()?);
        }
        Reason::BuriesTrigger { had, left } => {
            let columns = turn.played.cells().iter().map(|(pos, _)| pos.x);
            ensure!(ready_in(rules, before, columns) == had);
            ensure!(bad.steps() == 0 && shortens(had, left) && does_better()?);
        }
        Reason::CutsChain { had, left } => {
            ensure!(bad.steps() == 0 && shortens(had, left) && does_better()?);
        }
        Reason::MissesCounter { steps } => {
            ensure!(matches!(visible.tally, Tally::Chains(tally) if tally.incoming > 0));
            ensure!(good.steps() == steps && bad.steps() == 0);
        }
        Reason::FiresLate { steps } => {
            ensure!(4 * before.filled().count() >= 3 * usize::from(rules.width() * rules.height()));
            ensure!(good.steps() == steps && bad.steps() == 0);
        }
        Reason::ShorterChain { better, played } => check_outlooks(turn, judgement, better, played)?,
        Reason::PopsEarly { puyos } => {
            ensure!(bad.pops.iter().map(|pop| pop.cells.len()).sum::<usize>() == puyos as usize);
            ensure!(bad.steps() <= 2 && good.steps() == 0);
        }
        Reason::SealsGroup { colour, puyos } => {
            let start = *explanation.cells.first().context("no cell is marked")?;
            let group = |field: &Grid<Tile>| flood(start, |pos| field.at(pos) == Some(colour));
            let is_open = |field: &Grid<Tile>| {
                let has_room =
                    |&pos: &Pos| Pos::STEPS.iter().any(|&step| field.is_free(pos + step));
                group(field).iter().any(has_room)
            };
            ensure!(group(&bad.field).len() == puyos as usize);
            ensure!(is_open(before) && is_open(&good.field) && !is_open(&bad.field));
        }
        Reason::BuildsTower { rows } => {
            let tower = |field: &Grid<Tile>, made: &Move| {
                let rise = |x| height(field, x) - height(field, x - 1).min(height(field, x + 1));
                made.cells().iter().map(|(pos, _)| rise(pos.x)).max()
            };
            ensure!(tower(&bad.field, &turn.played) == Some(rows as i32));
            ensure!(tower(&good.field, better_move) < Some(rows as i32));
        }
        Reason::FewerLinks { better, played } => {
            ensure!(links(before, better_move) == better && links(before, &turn.played) == played);
            ensure!(better > played);
        }
        _ => bail!("it is no reason of Chains"),
    }
    Ok(())
}
