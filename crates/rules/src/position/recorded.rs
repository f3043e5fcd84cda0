//! A whole game, or one moment of it, as a position.

use super::{Deal, Page, PageBudget, Placement, Position, Step};
use crate::kind::LinkForm;
use crate::{
    Event, GameKind, Input, Millis, Playback, Pos, ReadError, Replay, Tile, Timeline, Visible,
};

/// The game time between two counts of a replay's moves.
const STRIDE: Millis = Millis(10_000);

impl Position {
    /// What a player sees at one moment. The piece or pair in play heads the queue.
    pub fn of_moment(game: GameKind, visible: &Visible) -> Self {
        let page = Page {
            queue: visible_queue(game, visible),
            hold: visible.hold,
            ..Page::new(visible.board.clone())
        };
        Self::new(game, page)
    }

    /// As [`of_game`](Self::of_game), but a game with too many moves is refused before it has
    /// been run to its end.
    pub fn of_replay(replay: Replay) -> Result<Self, ReadError> {
        let board = replay.setup().rules().empty_board();
        let mut playback = Playback::new(&replay);
        while playback.time() < replay.end() {
            let time = replay.end().min(playback.time() + STRIDE);
            playback.run_to(&replay, time, &mut |_, _| {})?;
            PageBudget::check_boards(&board, playback.game().progress().moves as usize)?;
        }
        Self::of_game(&Timeline::new(replay, &mut |_, _| {})?)
    }

    /// Every move of a game: in Chains its first board and its pairs, and otherwise a page for
    /// each move and one for the end.
    ///
    /// The [`start`](Self::start) of the first page keeps the queue and the hold that the game was
    /// given. A game with no move yet is one page, which shows them.
    pub fn of_game(timeline: &Timeline) -> Result<Self, ReadError> {
        let setup = timeline.replay().setup();
        let game = setup.rules().game();
        PageBudget::check_boards(&setup.rules().empty_board(), timeline.moves() as usize)?;
        let Moves { pages, dealt } = Moves::of(timeline);
        let mut position = match game.info().link_form {
            LinkForm::Fumen | LinkForm::LinesCode => Self::of_pages(game, pages),
            LinkForm::Puyop if takes_an_attack(timeline) => {
                return Err(ReadError::new("a link cannot hold the nuisance of a match"));
            }
            LinkForm::Puyop => Self::of_pairs(game, &pages),
        };

        let given = &setup.opening;
        if timeline.moves() == 0 {
            let seen = visible_queue(game, &setup.start().visible());
            position.pages[0].queue = longer_queue(&given.queue, seen);
            position.pages[0].hold = given.hold;
        } else if !given.queue.is_empty() || given.hold.is_some() {
            position.first_deal = Some(Deal {
                queue: longer_queue(&given.queue, dealt),
                hold: given.hold,
            });
        }
        Ok(position)
    }

    /// The first of some pages, with the pairs that they all show as its queue and its steps.
    fn of_pairs(game: GameKind, pages: &[Page]) -> Self {
        let mut position = Self::new(game, Page::new(pages[0].board.clone()));
        for page in pages {
            let [(axis, axis_colour), (child, child_colour)] = page.piece[..] else {
                continue;
            };
            let colours = [axis_colour, child_colour];
            let facing = Pos::STEPS.iter().position(|&step| axis + step == child);
            let placement = facing.map(|facing| Placement {
                column: axis.x as u8,
                facing: facing as u8,
            });
            position.pages[0].queue.extend(colours);
            position.steps.push(Step::Pair { colours, placement });
        }
        position
    }
}

/// What playing through a game shows.
struct Moves {
    /// A page for each move, and one for the end.
    pages: Vec<Page>,
    /// The pieces or pairs in the order of dealing, which a hold makes differ from that of locking.
    dealt: Vec<Tile>,
}

impl Moves {
    fn of(timeline: &Timeline) -> Self {
        let game = timeline.replay().setup().rules().game();
        let mut playback = timeline.at_move(0);
        let mut pages = Vec::new();
        let mut dealt = Vec::new();
        let mut before = playback.game().visible();
        for moves in 1..=timeline.moves() {
            let mut piece = Vec::new();
            timeline.run_to_move(&mut playback, moves, &mut |_, event| {
                if let Event::Locked(cells) = event {
                    piece = cells;
                }
            });
            let after = playback.game().visible();
            dealt.extend(tiles_in_play(game, &before));
            // Filling an empty hold deals a second piece, which is the one that locked.
            if before.hold.is_none()
                && after.hold.is_some()
                && let Some(&(_, tile)) = piece.first()
            {
                dealt.push(tile);
            }
            pages.push(Page {
                piece,
                ..Page::new(before.board)
            });
            before = after;
        }
        pages.push(Page::new(before.board));
        Self { pages, dealt }
    }
}

fn takes_an_attack(timeline: &Timeline) -> bool {
    let mut inputs = timeline.replay().inputs().iter();
    inputs.any(|(_, input)| matches!(input, Input::Attack(_)))
}

/// The piece or pair in play, as a queue would hold it.
fn tiles_in_play(game: GameKind, visible: &Visible) -> Vec<Tile> {
    let Some(falling) = &visible.falling else {
        return Vec::new();
    };
    let cells = falling.cells.iter().take(game.info().tiles_per_move);
    cells.map(|&(_, tile)| tile).collect()
}

fn visible_queue(game: GameKind, visible: &Visible) -> Vec<Tile> {
    let mut queue = tiles_in_play(game, visible);
    queue.extend(&visible.next);
    queue
}

/// The queue that a game was given, or what it was seen to deal if that went on past the end.
fn longer_queue(given: &[Tile], seen: Vec<Tile>) -> Vec<Tile> {
    if seen.starts_with(given) {
        seen
    } else {
        given.to_vec()
    }
}
