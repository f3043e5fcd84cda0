//! The searches behind a verdict: the best move and the played one, with the same effort for each.

use crate::spec::Spec;
use crate::watch::Watcher;
use crate::{Line, Move, Question, Unsupported};

/// One search finds the best move. Then it and the played move are each searched alone.
const FULL_SEARCHES: u64 = 3;
/// The shortest queue that a lead is checked with.
const FEWEST_PREVIEWS: usize = 2;
/// A search with a shorter queue gets the nodes of a full one divided by this.
const SHORT_SEARCH_DIVISOR: u64 = 4;

/// The most nodes that [`compare`] budgets for.
pub(crate) fn comparison_nodes(question: &Question) -> Result<u64, Unsupported> {
    let short_searches = 2 * shorter_queues(question)?.len() as u64;
    let short_nodes = short_searches.saturating_mul(question.nodes / SHORT_SEARCH_DIVISOR);
    let full_nodes = FULL_SEARCHES.saturating_mul(question.nodes);
    Ok(full_nodes.saturating_add(short_nodes))
}

/// The best move's line and then the `only` move's, or just one if they are the same.
pub(crate) fn compare(
    question: &Question,
    watcher: &mut Watcher<'_>,
) -> Result<Vec<Line>, Unsupported> {
    let best = match best_line(question, None, watcher)? {
        Some(line) if !is_played(question, &line.moves[0]) => {
            best_line(question, Some(&line.moves[0]), watcher)?
        }
        _ => None,
    };
    let mut played = best_line(question, question.only.as_ref(), watcher)?;
    if let (Some(best), Some(played)) = (&best, &mut played)
        && best.value > played.value
    {
        let lead = steady_lead(question, best, played, watcher)?;
        played.value = played.value.max(best.value - lead);
    }
    Ok(best.into_iter().chain(played).collect())
}

fn is_played(question: &Question, candidate: &Move) -> bool {
    let is_same = |played: &Move| played.is_alike(candidate) && played.spin() == candidate.spin();
    question.only.as_ref().is_some_and(is_same)
}

/// The best line that begins with a move, or with any.
fn best_line(
    question: &Question,
    first: Option<&Move>,
    watcher: &mut Watcher<'_>,
) -> Result<Option<Line>, Unsupported> {
    let plain = Question {
        only: first.cloned(),
        compares: false,
        ..question.clone()
    };
    Ok(watcher.search(&plain)?.into_iter().next())
}

/// The numbers of previews that a lead is checked with, the longest first.
fn shorter_queues(question: &Question) -> Result<Vec<usize>, Unsupported> {
    let count = Spec::of(&question.rules)?.shorter_queues;
    let lengths = FEWEST_PREVIEWS..question.visible.next.len();
    Ok(lengths.rev().take(count).collect())
}

/// The mean lead of one move over another, with all of the queue and with a few pieces fewer.
/// A spin that just fits before the queue ends looks like a large lead, although the other line
/// would often get it a piece later. A real lead shows at every length.
fn steady_lead(
    question: &Question,
    best: &Line,
    played: &Line,
    watcher: &mut Watcher<'_>,
) -> Result<i32, Unsupported> {
    let mut leads = vec![best.value - played.value];
    let mut shorter = Question {
        nodes: question.nodes / SHORT_SEARCH_DIVISOR,
        ..question.clone()
    };
    for previews in shorter_queues(question)? {
        shorter.visible.next.truncate(previews);
        let best = best_line(&shorter, Some(&best.moves[0]), watcher)?;
        let played = best_line(&shorter, Some(&played.moves[0]), watcher)?;
        if let (Some(best), Some(played)) = (best, played) {
            leads.push(best.value - played.value);
        }
    }
    Ok(leads.iter().sum::<i32>() / leads.len() as i32)
}
