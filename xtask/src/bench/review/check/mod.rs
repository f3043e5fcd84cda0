//! A second opinion on each reason. It plays the two lines of a judgement out in the plainest way,
//! and shares no code with the coach or with the bots' kernels.

mod blocks;
mod chains;
mod lines;

use anyhow::{Context, bail, ensure};
use tilefall_coach::review::{Judgement, Reason, Turn};
use tilefall_rules::{GameKind, Grid, Pos, Tile};

pub(super) use self::chains::fires_its_chain;

/// Fails, unless the judgement has a reason that is true.
pub(super) fn check(turn: &Turn, judgement: &Judgement) -> anyhow::Result<()> {
    let explanation = judgement
        .explanation
        .as_ref()
        .context("there is no reason")?;
    ensure!(
        judgement.played[0].is_alike(&turn.played),
        "the line is another move's"
    );
    let checked = match (explanation.reason, turn.rules.game()) {
        (reason, _) if reason.kind().is_about_pace() => check_pace(turn, reason),
        (_, GameKind::Blocks) => blocks::check(turn, judgement, explanation),
        (_, GameKind::Chains) => chains::check(turn, judgement, explanation),
        (_, GameKind::Lines) => lines::check(turn, judgement, explanation),
        (_, game) => bail!("there is no check for {game}"),
    };
    checked.with_context(|| {
        let mut rows = turn.visible.board.to_text();
        rows.retain(|row| !row.trim_matches('.').is_empty());
        let board = rows.join("/");
        let better = &judgement.best.moves[0];
        format!(
            "{:?} for {} against {better} on {board}",
            explanation.reason, turn.played
        )
    })
}

fn check_pace(turn: &Turn, reason: Reason) -> anyhow::Result<()> {
    let pace = turn.pace.context("it is no race")?;
    match reason {
        Reason::Hesitates { took_ms, usual_ms } => {
            ensure!(took_ms == pace.took.0 && took_ms >= 2 * usual_ms);
        }
        Reason::ExtraKeys { pressed, fewest } => {
            let blocks = turn.rules.blocks().context("the game has no finesse")?;
            ensure!(blocks.fewest_presses(turn.played.cells()) == Some(fewest));
            ensure!(pressed > fewest);
        }
        _ => bail!("it is not about pace"),
    }
    Ok(())
}

/// A wall is of any height.
fn height(board: &Grid<Tile>, x: i32) -> i32 {
    let top = (0..board.height())
        .rev()
        .find(|&y| !board.is_free(Pos::new(x, y)));
    top.map_or(0, |y| y + 1)
}

/// The cells that can be reached from one through those that are `inside`.
fn flood(start: Pos, inside: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let mut found = vec![start];
    let mut unvisited = vec![start];
    while let Some(pos) = unvisited.pop() {
        for next in Pos::STEPS.map(|step| pos + step) {
            if inside(next) && !found.contains(&next) {
                found.push(next);
                unvisited.push(next);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use tilefall_bots::{Chance, Level, Question};
    use tilefall_coach::play_moves;
    use tilefall_coach::review::Transcript;
    use tilefall_rules::{RecordedGame, Rules, Setup};

    use super::*;

    /// The turns of a game in which every third move is one of the bot's best ten, at random.
    fn careless_game(game: GameKind, mode: &str, moves: u32) -> Vec<Turn> {
        let rules = Rules::standard(game, mode).unwrap().unhurried().unwrap();
        let mut game = RecordedGame::new(Setup::new(rules.clone(), "careless"));
        let mut rng = Chance(1);
        for number in 1..=moves {
            let visible = game.game().visible();
            if visible.progress.is_over() {
                break;
            }
            let lines = Question::new(&rules, &visible, Level::HARD)
                .answer()
                .unwrap();
            let rank = if number % 3 == 0 {
                rng.below(lines.len().min(10))
            } else {
                0
            };
            game = play_moves(game, &lines[rank].moves[..1]).unwrap();
        }
        let transcript = Transcript::new(game.replay().clone(), &mut |_| {}).unwrap();
        transcript.turns().collect()
    }

    #[test]
    fn every_reason_in_a_careless_game_is_true_of_the_played_move_and_not_of_the_better() {
        let games = [
            careless_game(GameKind::Blocks, "practice", 90),
            careless_game(GameKind::Blocks, "dig-100", 60),
            careless_game(GameKind::Chains, "practice", 36),
            careless_game(GameKind::Lines, "practice", 60),
        ];
        for turns in games {
            let mut reasons = 0;
            for mut turn in turns {
                turn.pace = None;
                let mut judgement = turn.review().unwrap();
                if judgement.explanation.is_none() {
                    continue;
                }
                reasons += 1;
                check(&turn, &judgement).unwrap();

                std::mem::swap(&mut judgement.best.moves, &mut judgement.played);
                turn.played = judgement.played[0].clone();
                assert!(check(&turn, &judgement).is_err(), "{judgement:?}");
            }
            assert!(reasons >= 3);
        }
    }
}
