//! From moves to a replay, and back.

use tilefall_bots::Move;
use tilefall_rules::{Event, Millis, Pop, ReadError, RecordedGame, Replay, Tally, Tile, Visible};

use crate::review::{Turn, after};

/// The time before each input of a solution, at which a watcher can follow it.
const WATCHING_PAUSE: Millis = Millis(280);

/// Makes some moves at a pace for watching, or as many as the game lasts. Nothing, if no inputs
/// make one of them.
pub fn play_moves(mut game: RecordedGame, moves: &[Move]) -> Option<RecordedGame> {
    let rules = game.replay().setup().rules().clone();
    // A ball's whole move is one input.
    let pauses = if rules.game().is_real_time() { 1 } else { 4 };
    let pause = Millis(pauses * WATCHING_PAUSE.0);
    for made in moves {
        let visible = game.game().visible();
        if visible.progress.is_over() {
            break;
        }
        let inputs = made.inputs(&rules, &visible)?;
        game.play_inputs(&inputs, pause, &mut |_, _| {}).ok()?;
    }
    Some(game)
}

/// A game that has come to a decision or to its end, with what has led there.
pub(crate) struct Situation {
    pub(crate) game: RecordedGame,
    pub(crate) visible: Visible,
    /// The moves that have been made.
    pub(crate) moves: Vec<Move>,
    /// The key presses that steered the last of them, if a straight drop could make it.
    pub(crate) presses: Option<u32>,
    pub(crate) pops: Vec<Pop>,
}

impl Situation {
    /// The situation at the end of a replay.
    pub(crate) fn of(replay: &Replay) -> Result<Self, ReadError> {
        let rules = replay.setup().rules();
        let mut game = RecordedGame::resume(replay.clone())?;
        game.run_to_decision(&mut |_, _| {});

        let mut moves = Vec::new();
        let mut presses = None;
        let mut steered = None;
        let mut pops = Vec::new();
        let mut before = replay.setup().start().visible();
        let mut in_hand = None;
        game.replay().run(&mut |_, event| {
            Turn::note(&mut in_hand, &event, rules, &before);
            match event {
                Event::Steered(count) => steered = Some(count),
                Event::Locked(_) => presses = steered.take(),
                Event::Popped(pop) => pops.push(pop),
                Event::Ready(_) | Event::Ended(_) => {
                    if let Some(made) = in_hand.take() {
                        // Where a pair lands depends on the board that it was dropped on.
                        before.board = after(rules, &before.board, &made).board;
                        moves.push(made);
                    }
                }
                _ => {}
            }
        })?;
        Ok(Self {
            visible: game.game().visible(),
            game,
            moves,
            presses,
            pops,
        })
    }

    /// The pieces or puyos that are known to come: those in play, any held piece, and then the
    /// rest of a given queue or else the previews.
    pub(crate) fn known_tiles(&self) -> Vec<Tile> {
        let setup = self.game.replay().setup();
        let tiles_per_move = setup.rules().game().info().tiles_per_move;
        let visible = &self.visible;
        let in_play = visible.falling.iter().flat_map(|falling| &falling.cells);
        let mut tiles: Vec<Tile> = in_play
            .take(tiles_per_move)
            .map(|&(_, tile)| tile)
            .collect();
        tiles.extend(visible.hold);

        let start = setup.start_position().cloned().unwrap_or_default();
        let given_hold = start.hold.iter().flat_map(|hold| hold.chars());
        let held_at_start = given_hold.filter_map(Tile::new).count();
        let placed = visible.progress.moves as usize * tiles_per_move;
        let dealt = (placed + tiles.len()).saturating_sub(held_at_start);
        let given = start.queue.chars().filter_map(Tile::new);
        let undealt: Vec<Tile> = given.skip(dealt).collect();
        if undealt.len() > visible.next.len() {
            tiles.extend(undealt);
        } else {
            tiles.extend(&visible.next);
        }
        tiles
    }

    /// Whether the piece in play has come out of the hold, and so must be placed.
    pub(crate) fn has_used_hold(&self) -> bool {
        matches!(self.visible.tally, Tally::Blocks(tally) if tally.hold_used)
    }
}
