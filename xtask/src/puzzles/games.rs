//! The bots' games, which the puzzles are taken from.

use tilefall_bots::{Chance, Level, Question};
use tilefall_rules::{GameKind, RecordedGame, Rules, Setup, Visible};

use crate::moves::best_route;

/// A position has only to look like play, so no bot searches more than this.
const MOST_NODES: u64 = 1500;

/// Has a bot of a level make one move. Returns whether it has.
pub(super) fn make_move(game: &mut RecordedGame, level: usize) -> anyhow::Result<bool> {
    let rules = game.replay().setup().rules().clone();
    let visible = game.game().visible();
    if visible.progress.is_over() {
        return Ok(false);
    }
    let mut question = Question::new(&rules, &visible, level.to_string().parse::<Level>()?);
    question.nodes = question.nodes.min(MOST_NODES);
    let Some(inputs) = best_route(&question.answer()?, &rules, &visible) else {
        return Ok(false);
    };
    game.play_inputs(&inputs, tilefall_rules::Millis(0), &mut |_, _| {})?;
    Ok(true)
}

/// What a bot of a level saw before each move of a new game, for up to so many moves.
pub(super) fn positions(
    game: GameKind,
    mode: &str,
    level: usize,
    moves: usize,
    chance: &mut Chance,
) -> anyhow::Result<Vec<Visible>> {
    let rules = Rules::standard(game, mode)?;
    let mut game = RecordedGame::new(Setup::new(rules, chance.word().to_string()));
    let mut positions = Vec::new();
    while positions.len() < moves {
        let visible = game.game().visible();
        if !make_move(&mut game, level)? {
            break;
        }
        positions.push(visible);
    }
    Ok(positions)
}
