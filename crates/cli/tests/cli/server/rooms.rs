//! Matches on a server, over connections that lag, repeat themselves and drop.

use std::time::{Duration, Instant};

use tilefall_bots::{Chance, Level, Question};
use tilefall_protocol::v1::{Received, ToClient, ToServer};
use tilefall_referee::{Reply, Request, Verdict};
use tilefall_rules::{Game, GameKind, Handling, Input, Millis, Replay};

use super::host::Host;
use super::v1_client::Client;
use crate::pty::{CTRL_C, Pty};
use crate::verified;

/// Two new players in a new room, each ready to play their game.
fn ready_players(host: &Host, games: [GameKind; 2], seed: u64) -> [Client; 2] {
    let mut first = host.player(&format!("{seed}.0"));
    let mut second = host.player(&format!("{seed}.1"));
    let code = first.open_room(Some(seed.to_string())).room().code;
    first.send(ToServer::Ready(games[0], Handling::default()));
    second
        .send(ToServer::Join(code.to_lowercase()))
        .send(ToServer::Ready(games[1], Handling::default()));
    [first, second]
}

/// A bot behind a bad connection, with its own copy of its game and its own list of its inputs.
struct Side {
    client: Client,
    level: Level,
    /// How far its clock is behind the server's.
    lag: Millis,
    replay: Replay,
    game: Box<dyn Game>,
    verdict: Option<Verdict>,
    stored_as: Option<String>,
}

impl Side {
    fn new(mut client: Client, level: Level, lag: Millis) -> Self {
        let replay = client.dealt_copy();
        Self {
            client,
            level,
            lag,
            game: replay.setup().start(),
            replay,
            verdict: None,
            stored_as: None,
        }
    }

    fn input(&mut self, at: Millis, input: Input) {
        self.game.advance(at, &mut |_, _| {});
        self.replay.push(at, input);
        self.game.input(input, &mut |_, _| {}).unwrap();
        self.client
            .link
            .send(ToServer::Game(Request::Input(at, input)));
    }

    /// Makes the bot's move, if there is a piece to move.
    fn play_move(&mut self, at: Millis) {
        self.game.advance(at, &mut |_, _| {});
        let visible = self.game.visible();
        if visible.falling.is_none() {
            return;
        }
        let rules = self.replay.setup().rules();
        let lines = Question::new(rules, &visible, self.level).answer().unwrap();
        if let Some(best) = lines.first()
            && let Some(route) = best.moves[0].inputs(rules, &visible)
        {
            for input in route {
                self.input(at, input);
            }
        }
    }

    /// Loses the connection with only a few of the waiting messages sent, and resumes the session.
    fn drop_and_resume(&mut self, host: &Host, rng: &mut Chance) {
        let waiting = self.client.link.take_texts();
        for text in waiting.into_iter().take(rng.below(5)) {
            self.client.socket.send(text.into()).unwrap();
        }
        self.client.socket = host.socket(1);
        let greeting = self.client.greet();
        assert!(matches!(greeting, Received::Resumed), "{greeting:?}");
    }

    /// Sends what has piled up, some of it twice, and takes in all that the server has said.
    fn exchange(&mut self, at: Millis, host: &Host, rng: &mut Chance) {
        if rng.below(4) == 0 {
            self.drop_and_resume(host, rng);
        }
        self.client.link.send(ToServer::Game(Request::Tick(at)));
        self.client.link.send(ToServer::Ping);
        for text in self.client.link.take_texts() {
            let copies = 1 + rng.below(2);
            for _ in 0..copies {
                self.client.socket.send(text.clone().into()).unwrap();
            }
        }
        loop {
            match self.client.next_message() {
                ToClient::Pong(_) => break,
                ToClient::Game(Reply::Incoming(attack)) => self.input(at, attack),
                ToClient::Game(Reply::Decided(verdict)) => self.verdict = Some(verdict),
                ToClient::Counted(id) => self.stored_as = Some(id),
                ToClient::Error(why) => panic!("{why}"),
                _ => {}
            }
        }
    }
}

/// Plays a match until both sides have been told that it is stored.
fn play_over_bad_connections(host: &Host, games: [GameKind; 2], seed: u64) -> [Side; 2] {
    let [first, second] = ready_players(host, games, seed);
    let first_level = if games[0] == GameKind::Blocks {
        Level::HARD
    } else {
        Level::NORMAL
    };
    let mut sides = [
        Side::new(first, first_level, Millis::ZERO),
        Side::new(second, Level::NORMAL, Millis(2000)),
    ];
    let start = Instant::now();
    let mut rng = Chance(seed);
    while sides.iter().any(|side| side.stored_as.is_none()) {
        std::thread::sleep(Duration::from_millis(10));
        let side = &mut sides[rng.below(2)];
        let at = Millis(start.elapsed().as_millis() as u64) - side.lag;
        side.play_move(at);
        if rng.below(3) == 0 {
            side.exchange(at, host, &mut rng);
        }
    }
    sides
}

#[test]
fn a_match_over_bad_connections_is_stored_as_both_played_it() {
    use GameKind::{Blocks, Chains};

    let host = Host::start("--message-rate 100000 --request-rate 100000");
    for (seed, games) in (1..).zip([[Blocks, Blocks], [Blocks, Chains], [Chains, Blocks]]) {
        let sides = play_over_bad_connections(&host, games, seed);
        let stored = host.replay(sides[0].stored_as.as_ref().unwrap());
        assert!(stored.to_json().contains("attack:"));
        let winner = stored.verify().unwrap().winner().unwrap();
        assert_eq!(sides[winner].verdict, Some(Verdict::Won));
        assert_eq!(sides[1 - winner].verdict, Some(Verdict::Lost));
        // A side may have played on for a moment after the match was decided.
        for (side, kept) in sides.iter().zip([&stored, stored.opponent().unwrap()]) {
            assert!(!kept.inputs().is_empty());
            assert!(side.replay.inputs().starts_with(kept.inputs()));
        }
    }
}

#[test]
fn whoever_leaves_a_match_loses_it() {
    let host = Host::start("");
    let [mut first, mut second] = ready_players(&host, [GameKind::Chains; 2], 9);
    first.dealt_copy();
    second.dealt_copy();
    first.input(10, "hard").send(ToServer::Leave);
    assert_eq!(second.verdict(), Verdict::Won);
}

#[test]
fn a_match_that_is_decided_by_the_time_of_an_illegal_input_still_ends() {
    let host = Host::start("");
    let [mut first, mut second] = ready_players(&host, [GameKind::Blocks; 2], 9);
    first.dealt_copy();
    second.dealt_copy();
    first.input(10, "resign").sync();
    // The input is denied, but only after the second game has run past the end of the first.
    second.input(500, "a1-a2");
    assert_eq!(second.verdict(), Verdict::Won);
    assert_eq!(first.verdict(), Verdict::Lost);
    let stored = host.replay(&first.counted());
    assert_eq!(stored.verify().unwrap().winner(), Some(1));
}

#[test]
fn a_ranked_game_in_the_terminal_counts_and_goes_on_through_a_restart_of_the_server() {
    let host = Host::start("");
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(home.path(), &format!("join {} --name Ana", host.address));
    pty.sees("Online · Ana")
        .click("Ranked games")
        .sees("No results yet")
        .click("Play")
        .sees("NEXT");
    pty.send(&" ".repeat(20))
        .sees("verified and stored")
        .click("Close")
        .sees("1. Ana")
        .send(CTRL_C)
        .ends();
    let entry = &host.entries("blocks/marathon")[0];
    assert_eq!(entry["score"], verified(home.path())["score"]);

    std::fs::remove_dir_all(home.path().join("replays")).unwrap();
    let mut pty = Pty::start(home.path(), &format!("join {}", host.address));
    pty.sees("Online · Ana")
        .click("Ranked games")
        .sees("1. Ana")
        .click("Play")
        .sees("NEXT")
        .send(" ");
    let host = host.restart();
    pty.send(&" ".repeat(20))
        .sees("verified and stored")
        .send(CTRL_C)
        .ends();
    let saved = verified(home.path());
    let name = crate::replays(home.path())[0]
        .file_stem()
        .unwrap()
        .to_str()
        .unwrap()
        .to_owned();
    assert_eq!(
        saved["score"],
        host.replay(&name).verify().unwrap().progress.score
    );
}
