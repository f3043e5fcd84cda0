//! Seeking in a replay, by time and by move.

use proptest::prelude::*;
use tilefall_rules::{GameKind, Millis, Playback, Replay, Report, Rules, Setup, Timeline};

use crate::script::fixed_cases;

const WORDS: [&str; 9] = [
    "hard",
    "left",
    "right",
    "cw",
    "wall-left",
    "wall-right",
    "hold",
    "+soft",
    "-soft",
];
/// Many inputs share a time, since a time alone must not be taken for a place in the replay.
const WAITS: [Millis; 3] = [Millis(0), Millis(40), Millis(80)];

prop_compose! {
    /// A game on a board so high that it lasts for several snapshots.
    fn recordings()(
        game in prop::sample::select(&[GameKind::Blocks, GameKind::Chains][..]),
        steps in prop::collection::vec((0..WAITS.len(), 0..WORDS.len()), 0..1500),
    ) -> Replay {
        let endless = Rules::standard(game, "endless").unwrap();
        let rules = endless.with_toml("height = 64").unwrap();
        let mut replay = Replay::new(Setup::new(rules, "seek"));
        for (wait, word) in steps {
            replay.push(replay.end() + WAITS[wait], WORDS[word].parse().unwrap());
        }
        replay
    }
}

fn hash(replay: &Replay, place: &Playback) -> String {
    Report::new(replay.setup().rules(), &place.game().visible()).hash
}

proptest! {
    #![proptest_config(fixed_cases(48, 4))]

    #[test]
    fn seeking_to_a_time_gives_the_hash_that_playing_straight_through_does(
        replay in recordings(),
        percentages in prop::collection::vec(0..=100_u64, 5),
    ) {
        let timeline = Timeline::new(replay.clone(), &mut |_, _| {}).unwrap();
        for percentage in percentages {
            let time = Millis(replay.end().0 * percentage / 100);
            let mut straight = Playback::new(&replay);
            straight.run_to(&replay, time, &mut |_, _| {}).unwrap();
            prop_assert_eq!(hash(&replay, &timeline.at(time)), hash(&replay, &straight));
        }
    }

    #[test]
    fn seeking_to_a_move_gives_the_hash_that_rewinding_does(
        replay in recordings(),
        percentages in prop::collection::vec(0..=100_u32, 5),
    ) {
        let timeline = Timeline::new(replay.clone(), &mut |_, _| {}).unwrap();
        for percentage in percentages {
            let moves = timeline.moves() * percentage / 100;
            let mut rewound = replay.clone();
            rewound.rewind(moves).unwrap();
            let sought = hash(&replay, &timeline.at_move(moves));
            prop_assert_eq!(sought, rewound.verify().unwrap().hash);
        }
    }
}
