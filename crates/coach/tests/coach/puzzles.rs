//! The puzzles that we ship.

use std::collections::HashSet;

use tilefall_coach::{Catalogue, Puzzle, Theme, solve_all};
use tilefall_rules::{GameKind, Replay};

use crate::support::{unlimited, wins};

/// Proving every puzzle again would take minutes, so the solver takes one in so many.
const SAMPLE: usize = 20;

fn all_of(catalogue: &Catalogue) -> impl Iterator<Item = &Puzzle> {
    GameKind::ALL
        .iter()
        .flat_map(|&game| catalogue.puzzles(game))
}

#[test]
fn each_game_and_each_theme_has_enough_puzzles() {
    let catalogue = Catalogue::shipped().unwrap();
    for (game, least) in [
        (GameKind::Blocks, 1000),
        (GameKind::Chains, 1000),
        (GameKind::Lines, 200),
    ] {
        assert!(catalogue.puzzles(game).count() >= least, "{game}");
        for theme in Theme::all_of(game) {
            let of_theme = catalogue
                .puzzles(game)
                .filter(|puzzle| puzzle.theme == theme);
            assert!(of_theme.count() >= 50, "{}", theme.name);
        }
    }
}

#[test]
fn no_two_puzzles_have_the_same_id_or_board() {
    let catalogue = Catalogue::shipped().unwrap();
    let mut ids = HashSet::new();
    let mut boards = HashSet::new();
    for puzzle in all_of(&catalogue) {
        assert!(ids.insert(&puzzle.id), "{}", puzzle.id);
        assert!(boards.insert(&puzzle.board), "{}", puzzle.id);
    }
}

#[test]
fn every_solution_wins_by_the_rules() {
    let catalogue = Catalogue::shipped().unwrap();
    for puzzle in all_of(&catalogue) {
        assert!(
            wins(&puzzle.setup().unwrap(), &puzzle.solution),
            "{}",
            puzzle.id
        );
    }
}

#[test]
fn a_puzzle_has_few_solutions_and_none_is_shorter_than_ours() {
    let catalogue = Catalogue::shipped().unwrap();
    for puzzle in all_of(&catalogue).step_by(SAMPLE) {
        let replay = Replay::new(puzzle.setup().unwrap());
        let solutions = solve_all(&replay, 5, &mut unlimited()).unwrap();
        assert!(solutions.len() <= 4, "{}", puzzle.id);
        let shortest = solutions.iter().map(Vec::len).min();
        assert_eq!(shortest, Some(puzzle.solution.len()), "{}", puzzle.id);
    }
}
