//! A whole game, or one moment of it, as a position.

use super::{Page, Position, Step};
use crate::{Event, GameKind, Pos, ReadError, Timeline, Visible};

impl Position {
    /// What a player sees at one moment. The piece or pair in play heads the queue.
    pub fn of_moment(game: GameKind, visible: &Visible) -> Self {
        let in_play = visible.falling.iter().flat_map(|falling| &falling.cells);
        let in_play = in_play.take(if game == GameKind::Chains { 2 } else { 1 });
        let queue = in_play
            .map(|&(_, tile)| tile)
            .chain(visible.next.iter().copied())
            .collect();
        Self::new(
            game,
            Page {
                queue,
                hold: visible.hold,
                ..Page::new(visible.board.clone())
            },
        )
    }

    /// Every move of a game: in Chains its first board and its pairs, and otherwise a page for
    /// each move and one for the end.
    pub fn of_game(timeline: &Timeline) -> Result<Self, ReadError> {
        let (replay, mut playback) = (timeline.replay(), timeline.at_move(0));
        let (mut pages, mut steps) = (Vec::new(), Vec::new());
        let game = replay.setup().rules().game();
        for moves in 1..=timeline.moves() {
            let mut page = Page::new(playback.game().visible().board);
            timeline.run_to_move(&mut playback, moves, &mut |_, event| {
                if let Event::Locked(cells) = event {
                    page.piece = cells;
                }
            });
            if let (GameKind::Chains, [(axis, first), (child, second)]) = (game, &page.piece[..]) {
                let facing = Pos::STEPS.iter().position(|&step| *axis + step == *child);
                let place = facing.map(|facing| (axis.x as u8, facing as u8));
                steps.push(Step::Pair([*first, *second], place));
                page.queue = vec![*first, *second];
            }
            pages.push(page);
        }
        pages.push(Page::new(playback.game().visible().board));
        if game == GameKind::Chains {
            if replay
                .inputs()
                .iter()
                .any(|(_, input)| matches!(input, crate::Input::Attack(_)))
            {
                return Err(ReadError::new("a link cannot hold the nuisance of a match"));
            }
            let queue = pages
                .iter()
                .flat_map(|page| page.queue.iter().copied())
                .collect();
            pages = vec![Page {
                queue,
                ..Page::new(pages.swap_remove(0).board)
            }];
        }
        Ok(Self {
            game,
            pages,
            steps,
            goal: None,
        })
    }
}
