//! Whole screens, as a terminal shows them.

use tilefall_app::{App, Boot, GameRequest, Host, Key, KeyState, Launch, Message, Now};
use tilefall_rules::{GameKind, Millis, Rules};

use super::abilities::{Abilities, Depth};
use super::cells::Cells;
use super::output::Output;

const COLOUR: Abilities = Abilities {
    depth: Depth::True,
    unicode: true,
};
const PLAIN: Abilities = Abilities {
    depth: Depth::None,
    unicode: false,
};

/// The screen after some keys, each a second after the last.
fn screen(
    game: Option<(GameKind, &str)>,
    keys: &str,
    abilities: Abilities,
    (columns, rows): (u16, u16),
) -> String {
    let mut cells = Cells::new(abilities, columns, rows);
    let order = |(game, mode)| GameRequest {
        seed: Some("7".into()),
        ..GameRequest::new(Rules::standard(game, mode).unwrap())
    };
    let launch = game.map_or(Launch::Menu, |game| Launch::Play(order(game).into()));
    let host = Host {
        colourless: abilities.depth == Depth::None,
        can_quit: true,
        ..Host::default()
    };
    let boot = Boot {
        host,
        surface: cells.surface(),
        entropy: [0; 32],
        kept: Default::default(),
        launch,
    };
    let (mut app, _) = App::new(boot, Now::default());
    let mut now = Now::default();
    for key in keys.split_whitespace() {
        let _ = app.update(now, Message::Key(Key::named(key).unwrap(), KeyState::Tap));
        for _ in 0..10 {
            now.steady += Millis(100);
            let _ = app.update(now, Message::Wake);
        }
    }
    app.view(&mut cells);
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    terminal.process(Output::default().update(&cells).as_bytes());
    terminal
        .screen()
        .rows(0, columns)
        .map(|row| row.trim_end().to_owned() + "\n")
        .collect()
}

#[test]
fn menus() {
    insta::assert_snapshot!("menu", screen(None, "", PLAIN, (80, 24)));
    insta::assert_snapshot!("modes", screen(None, "Enter Right", COLOUR, (80, 24)));
    insta::assert_snapshot!("help", screen(None, "?", COLOUR, (80, 24)));
}

#[test]
fn games() {
    let blocks = Some((GameKind::Blocks, "marathon"));
    insta::assert_snapshot!(
        "blocks",
        screen(blocks, "Home Space C End Space", PLAIN, (80, 24))
    );
    insta::assert_snapshot!("pause", screen(blocks, "Space Esc", COLOUR, (80, 24)));
    insta::assert_snapshot!(
        "result",
        screen(blocks, &"Space ".repeat(14), COLOUR, (80, 24))
    );
    let chains = Some((GameKind::Chains, "practice"));
    insta::assert_snapshot!(
        "chains",
        screen(chains, "Home Space Up Space", PLAIN, (80, 24))
    );
    insta::assert_snapshot!(
        "lines",
        screen(Some((GameKind::Lines, "98")), "", PLAIN, (80, 24))
    );
}

#[test]
fn every_standard_mode_fits_a_standard_terminal_even_under_a_status_line() {
    for &game in GameKind::ALL {
        for mode in game.modes() {
            for rows in [23, 24] {
                let shown = screen(Some((game, mode)), "", PLAIN, (80, rows));
                assert!(
                    shown.is_ascii() && shown.contains("NEXT") && !shown.contains('~'),
                    "{shown}"
                );
            }
        }
    }
}

#[test]
fn a_small_terminal_is_told_the_size_that_it_needs() {
    let blocks = Some((GameKind::Blocks, "marathon"));
    assert_eq!(
        screen(blocks, "Space", COLOUR, (40, 12)).trim(),
        "Too small: needs 60x22"
    );
    assert_eq!(screen(blocks, "Space", COLOUR, (1, 1)).lines().count(), 1);
}
